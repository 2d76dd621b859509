/** The way from a file's name to the code in it. Importing this loads no parser. */

import { extname } from "node:path";
import type { Format, LanguageName, WorthReading } from "./core/language.js";
import { withPlainLineEnds } from "./core/line-ends.js";
import { wholeFile } from "./core/module.js";
import { html } from "./html/index.js";
import {
  type LanguageEntry,
  LANGUAGES,
  entryForExtension,
  prepareLanguage,
  preparedLanguage,
} from "./list.js";
import { markdown } from "./markdown/index.js";

const SHELL_SHEBANG = /^\uFEFF?#![^\n]*\b(ba|da|k|z)?sh\b/;

const notebook = onDemand(async () => (await import("./notebook/index.js")).notebook);

/** Files that hold a language's code among other things, and can import its modules. */
const HOSTS: Partial<Record<LanguageName, string[]>> = {
  javascript: [".html", ".htm", ".vue", ".svelte", ".astro"],
  python: [".ipynb"],
};

export function formatOf(
  path: string,
  worthReading: WorthReading = () => true,
): Format | undefined {
  const format = formatByExtension(extname(path).toLowerCase(), worthReading);
  return format && withPlainLineEnds(format);
}

function formatByExtension(extension: string, worthReading: WorthReading): Format | undefined {
  const entry = entryForExtension(extension);
  if (entry) return sourceFormat(entry);
  if ([".md", ".markdown", ".mdx"].includes(extension)) return markdown(worthReading);
  if (hostExtensionsOf("javascript").includes(extension)) return html(extension, worthReading);
  if (extension === ".ipynb") return notebook;
  return extension === "" ? scriptFormat() : undefined;
}

/** Its own, and those of the files that can hold its code. */
export function allExtensionsOf(language: LanguageName): string[] {
  return [...extensionsOf(language), ...hostExtensionsOf(language)];
}

function hostExtensionsOf(language: LanguageName): string[] {
  return HOSTS[language] ?? [];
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
