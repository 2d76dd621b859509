/** Every language, with its names. Importing this loads no parser. */

import type { Language, LanguageName } from "./core/language.js";
import { javascript } from "./javascript/index.js";

export interface LanguageEntry {
  name: LanguageName;
  /** Without its dot, an extension also names the language on a Markdown fence. */
  extensions: string[];
  /** Other names on a fence, each with the extension that it stands for. */
  fenceNames?: Record<string, string>;
  /** Present from the start, or once `load` has settled. */
  language?: Language;
  load?: () => Promise<Language>;
}

export const LANGUAGES: LanguageEntry[] = [
  {
    name: "javascript",
    extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
    fenceNames: { typescript: ".ts", javascript: ".js", node: ".js", nodejs: ".js" },
    language: javascript,
  },
  {
    name: "python",
    extensions: [".py", ".pyw"],
    fenceNames: { python: ".py", python3: ".py", py3: ".py" },
    load: async () => (await import("./python/index.js")).loadPython(),
  },
  {
    name: "go",
    extensions: [".go"],
    fenceNames: { golang: ".go" },
    load: async () => (await import("./go/index.js")).loadGo(),
  },
  {
    name: "java",
    extensions: [".java"],
    load: async () => (await import("./java/index.js")).loadJava(),
  },
  {
    name: "csharp",
    extensions: [".cs", ".csx"],
    fenceNames: { csharp: ".cs", "c#": ".cs" },
    load: async () => (await import("./csharp/index.js")).loadCsharp(),
  },
  {
    name: "php",
    extensions: [".php"],
    load: async () => (await import("./php/index.js")).loadPhp(),
  },
  {
    name: "ruby",
    extensions: [".rb", ".rake"],
    fenceNames: { ruby: ".rb" },
    load: async () => (await import("./ruby/index.js")).loadRuby(),
  },
  {
    name: "json",
    extensions: [".json", ".jsonc", ".jsonl", ".ndjson"],
    fenceNames: { json5: ".jsonc" },
    load: async () => (await import("./json/index.js")).json,
  },
  {
    name: "yaml",
    extensions: [".yaml", ".yml"],
    load: async () => (await import("./yaml/index.js")).yaml,
  },
  {
    name: "toml",
    extensions: [".toml"],
    load: async () => (await import("./toml/index.js")).toml,
  },
  {
    name: "properties",
    extensions: [".properties"],
    load: async () => (await import("./properties/index.js")).properties,
  },
  {
    name: "shell",
    extensions: [".sh", ".bash", ".zsh", ".ksh"],
    fenceNames: {
      shell: ".sh",
      shellscript: ".sh",
      console: ".sh",
      "shell-session": ".sh",
      curl: ".sh",
    },
    load: async () => (await import("./shell/index.js")).loadShell(),
  },
];

export async function prepareLanguage(entry: LanguageEntry): Promise<void> {
  entry.language ??= await entry.load?.();
}

export function preparedLanguage(entry: LanguageEntry): Language {
  if (!entry.language) throw new Error(`The ${entry.name} parser was used before it was prepared`);
  return entry.language;
}

export function entryForExtension(extension: string): LanguageEntry | undefined {
  return LANGUAGES.find((entry) => entry.extensions.includes(extension));
}

/** The language that a fence names, and the extension that its code would have as a file. */
export function languageOfFence(
  name: string,
): { entry: LanguageEntry; extension: string } | undefined {
  const aliases = new Map(LANGUAGES.flatMap((entry) => Object.entries(entry.fenceNames ?? {})));
  const extension = aliases.get(name) ?? `.${name}`;
  const entry = entryForExtension(extension);
  return entry && { entry, extension };
}
