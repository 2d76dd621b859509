/** Go's modules and packages, as the files on disk show them. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface GoModule {
  folder: string;
  /** What its packages' import paths start with. */
  path: string;
  /** 22 for `go 1.22`. */
  minorVersion?: number;
  /** The modules that it requires directly. */
  requires: string[];
}

function moduleIn(folder: string): GoModule | undefined {
  try {
    const text = readFileSync(join(folder, "go.mod"), "utf8");
    const path = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1];
    const minor = /^go\s+1\.(\d+)/m.exec(text)?.[1];
    const required = text.matchAll(/^(?:require)?[ \t]+(\S+) v\S+(?!\S| \/\/ indirect)/gm);
    const requires = [...required].map(([, name = ""]) => name);
    return path === undefined
      ? undefined
      : { folder, path, requires, minorVersion: minor ? Number(minor) : undefined };
  } catch {
    return undefined;
  }
}

export function goModuleOf(file: string): GoModule | undefined {
  const folder = dirname(file);
  return folder === file ? undefined : (moduleIn(folder) ?? goModuleOf(folder));
}

export function packageNameIn(text: string): string | undefined {
  return /^(?:\s|\/\/.*\r?\n|\/\*(?:(?!\*\/)[^])*\*\/)*package\s+([\p{L}\d_]+)/u.exec(text)?.[1];
}
