/** How a PHP file comes by a class: its namespace, its `use` lines, and Composer's autoloader. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importsOf } from "../core/c-family/leftovers.js";
import type { Splice } from "../core/edits.js";
import type { Module } from "../core/language.js";
import { insertion } from "../core/printing/splices.js";

export function namespaceIn(text: string): string | undefined {
  return /^(?:\uFEFF?<\?php\s+)?[ \t]*namespace\s+([\w\\]+)\s*[;{]/m.exec(text)?.[1];
}

type Psr4 = Record<string, string | string[]>;

function prefixesIn(folder: string): Psr4 {
  try {
    const text = readFileSync(join(folder, "composer.json"), "utf8").replace(/^\uFEFF/, "");
    const manifest = JSON.parse(text) as Record<string, { "psr-4"?: Psr4 } | undefined>;
    return { ...manifest["autoload-dev"]?.["psr-4"], ...manifest.autoload?.["psr-4"] };
  } catch {
    return {};
  }
}

/** Whether a composer.json above the file maps the class, with its namespace, to that file. */
export function isAutoloaded(file: string, className: string, folder = dirname(file)): boolean {
  const isMapped = Object.entries(prefixesIn(folder)).some(([prefix, roots]) => {
    const rest = `${className.slice(prefix.length).replaceAll("\\", "/")}.php`;
    return (
      className.startsWith(prefix) &&
      [roots].flat().some((root) => join(folder, String(root), rest) === file)
    );
  });
  return isMapped || (dirname(folder) !== folder && isAutoloaded(file, className, dirname(folder)));
}

const HEADER_PART =
  /\s*(?:\/\*[^]*?\*\/|(?:\/\/|#(?!\[))[^\n?]*$|(declare\s*\([^)]*\)\s*;|namespace\b[^;{]*[;{]|use\s[^;]*;|(?:require|include)(?:_once)?\b[^;]*;))/my;

/** The offset after the declarations, `use` lines and requires that open the file. */
export function endOfHeader({ text }: Module): number {
  let end = text.search(/<\?php/i) + "<?php".length;
  HEADER_PART.lastIndex = end;
  for (let part; (part = HEADER_PART.exec(text));) {
    const describesFile = /@(file|package)\b|Plugin Name:/.test(part[0]);
    if (part[1] ?? describesFile) end = HEADER_PART.lastIndex;
  }
  return end + (/^[ \t]*(?:\/\/[^\n?]*)?\r?\n/.exec(text.slice(end))?.[0].length ?? 0);
}

/** The `use` of a class, in alphabetical order. There is none if its short name is taken. */
export function useSplice(module: Module, className: string): Splice | undefined {
  const { text } = module;
  const uses = importsOf(module);
  const short = className.replace(/.*\\/, "");
  if (uses.some(({ names }) => names.some(({ local }) => local === short))) return undefined;
  const line = `use ${className};\n`;
  const order = (code: string): string => code.toLowerCase().replaceAll("\\", " ");
  const classes = uses.filter(({ start }) => !/^use\s+(function|const)\b/.test(text.slice(start)));
  const next = classes.find(({ start, end }) => order(text.slice(start, end)) > order(line));
  const last = classes.at(-1);
  if (next) return insertion(next.start, line);
  return last
    ? insertion(last.end, `\n${line.trim()}`)
    : insertion(endOfHeader(module), `\n${line}`);
}
