/**
 * Where the adapter goes in a Ruby project: beside a caller and in its namespace, which is where
 * an autoloader expects it. A caller that is not autoloaded itself requires it.
 */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Splice } from "../../../languages/core/edits.js";
import type { Module } from "../../../languages/core/language.js";
import { insertion } from "../../../languages/core/printing/splices.js";
import { pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { packageFilesMentioning } from "../../../project/search.js";
import { escapePattern } from "../../../util/escape-pattern.js";
import type { Existing } from "../existing.js";
import type { Home } from "../contract.js";
import { paragraph } from "../wrap.js";
import { blueprintFor, MODULE, type Style } from "./blueprint.js";

const OPENER = /^\uFEFF?([ \t]*)((?:module|class) +(?:::)?([A-Z][\w:]*)(?: *<[^#;\r\n]*)?)/gm;
const AUTOLOADERS = [
  "Rails::Application",
  "Rails::Engine",
  "Zeitwerk::Loader",
  "Rails.autoloaders",
];

type Namespace = Pick<Style, "openers"> & { prefix: string };

const nameIn = (opener: string): string => /[A-Z][\w:]*/.exec(opener)?.[0] ?? "";

/** What lies around the constant that the file is named after, if it defines one. */
function namespaceOf({ path, text }: { path: string; text: string }): Namespace | undefined {
  const stem = basename(path, ".rb").replaceAll("_", "");
  let around: { depth: number; opener: string }[] = [];
  for (const [, { length: depth } = "", opener = "", name = ""] of text.matchAll(OPENER)) {
    around = around.filter((outer) => outer.depth < depth);
    const prefix = name.replace(/\w+$/, "");
    if (name.slice(prefix.length).toLowerCase() === stem)
      return { openers: around.map((outer) => outer.opener.trim()), prefix };
    around.push({ depth, opener });
  }
  return undefined;
}

function isAutoloaded(module: Pick<Module, "path" | "text">, project: Project): boolean {
  const { path } = module;
  const mentioning = (word: string): string[] =>
    packageFilesMentioning(project, word, [".rb", ".rake"], path);
  const stem = basename(path, ".rb");
  const loading = new RegExp(
    String.raw`(require_relative|require.*/|autoload.*)\W+([\w./]*/)?${escapePattern(stem)}(\.rb)?["']`,
  );
  return (
    !!namespaceOf(module) &&
    AUTOLOADERS.some((word) => mentioning(word).length > 0) &&
    /^(app|lib)\//.test(pathFrom(project.packageOf(path), path)) &&
    !mentioning(stem).some((other) => loading.test(project.readText(other) ?? ""))
  );
}

function quoteOf(text: string): Style["quote"] {
  const code = text.replace(/^\s*#.*/gm, "");
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  return count(/'[\w/.-]+'/g) > count(/"[\w/.-]+"/g) ? "'" : '"';
}

const REQUIRES =
  /^\uFEFF?(?:(?:#.*|require(?:_relative)?\b.*|[ \t]*)\r?\n)*require(?:_relative)?\b.*\r?\n/;
const MAGIC_COMMENTS = /^\uFEFF?(?:#(?:!|.*(?:coding|frozen_string_literal|typed):).*\r?\n)*/;

/** The requires that open the file, or else its magic comments. */
const headerOf = (text: string): string =>
  (REQUIRES.exec(text) ?? MAGIC_COMMENTS.exec(text))?.[0] ?? "";

function requireSplices({ path, text }: Module, target: string): Splice[] {
  const way = pathFrom(dirname(path), target).replace(/\.rb$/, "");
  if (new RegExp(`require_relative\\W+${escapePattern(way)}\\b`).test(text)) return [];
  const quote = quoteOf(text);
  const line = `require_relative ${quote}${way}${quote}\n`;
  const header = headerOf(text);
  const apart = header.includes("#") ? `\n${line}` : `${line}\n`;
  return [insertion(header.length, REQUIRES.test(text) ? line : apart)];
}

function homeAt(path: string, style: Style, loadsItself: boolean, project: Project): Home {
  const qualified = [...style.openers.map(nameIn), style.name].join("::");
  return {
    path,
    blueprint: () => blueprintFor(style),
    reach(module) {
      if (style.inline && module.path !== path) return undefined;
      const isLoaded = style.inline === true || (loadsItself && isAutoloaded(module, project));
      const own = namespaceOf(module);
      const isBeside = dirname(module.path) === dirname(path);
      // `module A::B` and `class B < A` need `A` already, which only its neighbours can count on.
      const needsMore = [...style.openers, style.name].some((part) => /::|</.test(part));
      if (!isLoaded && !isBeside && needsMore) return undefined;
      const isInside = style.openers.every((opener, at) => opener === own?.openers[at]);
      return {
        callee: ({ name }) => ({ text: `${isInside ? style.name : qualified}.${name}` }),
        imports: () => (isLoaded ? [] : requireSplices(module, path)),
      };
    },
  };
}

export function homeOf(existing: Existing, project: Project): Home {
  const { path, start, end, inline } = existing;
  const text = existing.text.slice(start, end);
  const lines = [...text.matchAll(OPENER)].map(([, , opener = ""]) => opener.trim());
  const own = lines.findIndex((opener) => opener.endsWith(MODULE));
  const style = {
    openers: lines.slice(0, Math.max(0, own)),
    name: nameIn(lines[own] ?? MODULE),
    quote: quoteOf(text),
    inline,
  };
  return homeAt(path, style, isAutoloaded({ path, text }, project), project);
}

export function newHome([first]: [Module, ...Module[]], project: Project): Home {
  const { path, text } = first;
  const { openers = [], prefix = "" } = namespaceOf(first) ?? {};
  const quote = quoteOf(text);
  const pathOf = (stem: string): string => join(dirname(path), `${stem}.rb`);
  const isTaken = existsSync(pathOf("adaptive_thinking"));
  const name = isTaken ? `Claude${MODULE}` : MODULE;
  const isAlone = project
    .filesMentioning("", [".rb", ".rake"], path)
    .every((other) => other === path);
  // A gem that lists its files one by one would be built without a new one.
  const isListed = project.filesMentioning(basename(path), [".gemspec"], path).length > 0;
  if ((isAlone && !namespaceOf(first)) || isListed) {
    const home = homeAt(path, { openers: [], name, quote, inline: true }, false, project);
    return { ...home, insert: (code) => [paragraph(first, code, headerOf(text).length)] };
  }
  const file = pathOf(isTaken ? "claude_adaptive_thinking" : "adaptive_thinking");
  return homeAt(
    file,
    { openers, name: prefix + name, quote },
    isAutoloaded(first, project),
    project,
  );
}
