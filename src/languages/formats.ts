/** The way from a file's name to the code in it. Importing this loads no parser. */

import { extname } from "node:path";
import {
  type LanguageEntry,
  LANGUAGES,
  entryForExtension,
  prepareLanguage,
  preparedLanguage,
} from "./list.js";
import type { Format, LanguageName } from "./core/language.js";
import { markdown } from "./markdown/index.js";
import { wholeFile } from "./core/module.js";

const SHELL_SHEBANG = /^\uFEFF?#![^\n]*\b(ba|da|k|z)?sh\b/;

/** Files that hold code among other things, or whose name does not tell. */
const otherFormats = new Map<string, Format>([
  [".md", markdown],
  [".markdown", markdown],
  [".mdx", markdown],
  [".ipynb", onDemand(async () => (await import("./notebook/index.js")).notebook)],
  ["", scriptFormat()],
]);

export function formatOf(path: string): Format | undefined {
  const extension = extname(path).toLowerCase();
  const entry = entryForExtension(extension);
  return entry ? sourceFormat(entry) : otherFormats.get(extension);
}

/** Each with its dot. */
export function extensionsOf(language: LanguageName): string[] {
  return LANGUAGES.find((entry) => entry.name === language)?.extensions ?? [];
}

function sourceFormat(entry: LanguageEntry): Format {
  return {
    prepare: () => prepareLanguage(entry),
    regions: (text, path) => [wholeFile(preparedLanguage(entry), text, path)],
  };
}

/** A file with no extension is a shell script if its first line says so. */
function scriptFormat(): Format {
  const shellFor = (text: string) => (SHELL_SHEBANG.test(text) ? formatOf("script.sh") : undefined);
  return {
    prepare: async (text) => shellFor(text)?.prepare?.(text),
    regions: (text, path) => shellFor(text)?.regions(text, path) ?? [],
    unread: (text) => (shellFor(text) ? [] : [{ start: 0, end: text.length }]),
  };
}

function onDemand(load: () => Promise<Format>): Format {
  let loaded: Format | undefined;
  const prepared = (): Format => {
    if (!loaded) throw new Error("A format was used before it was prepared");
    return loaded;
  };
  return {
    prepare: async (text) => (loaded ??= await load()).prepare?.(text),
    regions: (text, path) => prepared().regions(text, path),
    unread: (text) => prepared().unread?.(text) ?? [],
  };
}
