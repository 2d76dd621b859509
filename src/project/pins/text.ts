/** Small ways into the text of a lock file or a manifest. */

import { escapePattern } from "../../util/escape-pattern.js";
import type { LockReader } from "./ecosystem.js";

/** The first group of every match. */
export function captures(text: string, pattern: string, flags = ""): string[] {
  return [...text.matchAll(new RegExp(pattern, `gm${flags}`))].flatMap((match) => match[1] ?? []);
}

/** A file that does not parse pins nothing. */
export function parsed(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** The value under the keys in parsed JSON or TOML. */
export function at(data: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? (value as Record<string, unknown>)[key]
        : undefined,
    data,
  );
}

/** The scalar under the keys in block YAML. A parser would have to be loaded for this alone. */
export function yamlAt(text: string, [key = "", ...rest]: string[]): string | undefined {
  const indent = /^( *)[^\s#]/m.exec(text)?.[1] ?? "";
  const entry = String.raw`^${indent}["']?${escapePattern(key)}["']?:`;
  if (rest.length === 0) return captures(text, String.raw`${entry} +["']?([^"'#\n]*[^"'#\s])`)[0];
  const [block] = captures(text, String.raw`${entry}.*((?:\n(?:${indent} .*| *#.*)?$)*)`);
  return block === undefined ? undefined : yamlAt(block, rest);
}

export function valuesOf(data: unknown): unknown[] {
  return typeof data === "object" && data !== null ? Object.values(data) : [];
}

export function strings(values: unknown[]): string[] {
  return values.filter((value) => typeof value === "string");
}

/** A lock file that serves only the manifest beside it. */
export function singleProjectLock(versions: (text: string, name: string) => string[]): LockReader {
  return (text, name) => {
    const found = versions(text, name);
    return ({ member }) => (member === "" ? found : []);
  };
}
