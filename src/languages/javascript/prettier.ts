/** Prettier, with the options that a project has or that its code shows. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Options } from "prettier";
import { memoByText } from "../../util/memo.js";
import type { Style } from "../core/printing/index.js";

/** Configs that are programs are searched as text too, since no code of the project is run. */
const CONFIGS = [
  ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((suffix) => `.prettierrc${suffix}`),
  ...[".js", ".cjs", ".mjs", ".ts"].flatMap((suffix) => [
    `.prettierrc${suffix}`,
    `prettier.config${suffix}`,
  ]),
];

const DEFAULTS = {
  printWidth: 80,
  tabWidth: 2,
  useTabs: false,
  semi: true,
  singleQuote: false,
  trailingComma: "all",
  bracketSpacing: true,
  arrowParens: "always",
} satisfies Options;

function textOf(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

/** The options that the nearest config states. */
const configuredIn = memoByText((folder): Options => {
  const inManifest = /"prettier"\s*:\s*\{[^}]*/.exec(textOf(join(folder, "package.json")) ?? "");
  const text = inManifest?.[0] ?? CONFIGS.map((name) => textOf(join(folder, name))).find(Boolean);
  if (text === undefined) return dirname(folder) === folder ? {} : configuredIn(dirname(folder));
  const [general = ""] = text.split(/\boverrides\b/);
  const stated = Object.entries(DEFAULTS).flatMap(([key, sample]) => {
    const word = new RegExp(String.raw`\b${key}["']?\s*[:=]\s*["']?(\w+)`).exec(general)?.[1];
    if (word === undefined) return [];
    const value =
      typeof sample === "boolean"
        ? word === "true"
        : typeof sample === "number"
          ? Number(word)
          : word;
    return Number.isNaN(value) ? [] : [[key, value] as const];
  });
  return {
    ...(stated.length > 0 && { printWidth: DEFAULTS.printWidth }),
    ...Object.fromEntries(stated),
  };
});

/** `style` is what the file at `path` shows. A config comes before it. */
export function prettierOptions(path: string, style: Style): Options {
  const useTabs = style.indentUnit === "\t";
  return {
    printWidth: style.width,
    useTabs,
    tabWidth: useTabs ? DEFAULTS.tabWidth : style.indentUnit.length,
    semi: style.semicolons,
    singleQuote: style.quote === "'",
    trailingComma: style.trailingCommas ? "all" : "none",
    bracketSpacing: style.padded,
    endOfLine: style.lineEnding === "\r\n" ? "crlf" : "lf",
    ...configuredIn(dirname(path)),
    // It takes more than the JavaScript parser does, such as `yield` outside a generator.
    parser: "typescript",
    filepath: /\.[cm]?ts$/i.test(path) ? "code.ts" : "code.tsx",
  };
}

const formatted = memoByText((job): string | undefined => {
  const [text, options] = JSON.parse(job) as [string, Options];
  try {
    const prettier = createRequire(import.meta.url)("@prettier/sync") as {
      format(text: string, options: Options): string;
    };
    return prettier.format(text, options);
  } catch {
    return undefined;
  }
});

/** Nothing, if Prettier cannot read the text. It is loaded on first use, which takes a while. */
export function prettify(text: string, options: Options): string | undefined {
  return formatted(JSON.stringify([text, options]));
}
