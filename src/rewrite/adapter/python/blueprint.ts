/** Fits the template to a place: its style, and inside a file, names that are free there. */

import { programOf } from "../../../analysis/names/program.js";
import { PYPI_SDK } from "../../../dialects/messages.js";
import type { Needed } from "../../../languages/core/edits.js";
import type { Span } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { overlaps } from "../../../languages/core/tree.js";
import { localNameFor } from "../../../languages/python/spell/names.js";
import { outlineOf } from "../../../languages/python/spell/outline.js";
import { styleOf } from "../../../languages/python/spell/style.js";
import { toolingOf } from "../../../languages/python/tooling.js";
import { pinnedAtLeast } from "../../../project/pins/index.js";
import type { Blueprint } from "../generate.js";
import template from "./adaptive_thinking.py?raw";

/** A docstring, a comment, a string or a name that is no attribute. */
const TOKEN = /"""[^]*?"""|#.*|"[^"\n]*"|(?<![\w.])\w+/g;

const NARROWEST = 79;

const DEFINED = [...template.matchAll(/^(?:def (\w+)|(\w+) = )/gm)].map(
  ([, callable, constant]) => callable ?? constant ?? "",
);

const IMPORTED = [...template.matchAll(/^(?:import (\w+)|from (\S+) import (.+))$/gm)].flatMap(
  ([, whole, module = "", names = ""]): Needed[] =>
    whole ? [{ module: whole, name: "*" }] : names.split(", ").map((name) => ({ module, name })),
);

const nameOf = ({ module, name }: Needed): string => (name === "*" ? module : name);

/** For a module of its own, in the style of a file that imports it. */
export function moduleBlueprint(like: Module): Blueprint {
  const isFuture = /^from __future__ import annotations/m.test(like.text);
  return blueprintFor(like, isFuture ? ["future"] : [], new Map());
}

export interface Inline {
  blueprint: Blueprint;
  /** What the file calls a function of the template. */
  nameOf(name: string): string;
  importsOf(code: string): Needed[];
}

/** `existing` is the adapter that the file has already, whose names stay as they are. */
export function inlineIn(module: Module, existing?: Span): Inline {
  const { bindings } = outlineOf(module);
  const isTaken = (name: string): boolean =>
    !!bindings.get(name)?.some((node) => !existing || !overlaps(node, existing));
  const imports = IMPORTED.map((needed) => ({ ...needed, local: localNameFor(module, needed) }));
  const names = new Map(imports.map((needed) => [nameOf(needed), needed.local]));
  for (const name of DEFINED) {
    const wanted = name.replace(/^_?/, "_");
    let free = wanted;
    for (let count = 2; isTaken(free); count++) free = `${wanted}_${count}`;
    names.set(name, free);
  }
  return {
    blueprint: { ...blueprintFor(module, ["inline"], names), inline: true },
    nameOf: (name) => names.get(name) ?? name,
    importsOf(code) {
      const words = new Set(code.replace(/'[^'\n]*'/g, "").match(TOKEN));
      return imports.filter(({ local }) => words.has(local));
    },
  };
}

/** A formatter may be set to ignore the last comma that would keep a row on each line. */
function withShortTables(text: string): string {
  return text.replace(/^(\w+ = \{)\n([^}]*),\n\}/gm, (table, opening: string, rows: string) => {
    const line = `${opening}${rows.trim().replace(/\n +/g, " ")}}`;
    return line.length <= NARROWEST ? line : table;
  });
}

function withSingleImports(text: string): string {
  return text.replace(
    /^(from \S+ import )(.+)$/gm,
    (_, opening: string, names: string) => opening + names.replaceAll(", ", `\n${opening}`),
  );
}

function blueprintFor(like: Module, flags: string[], names: Map<string, string>): Blueprint {
  const { quote, indentUnit, lineEnding } = styleOf(like);
  const restyled = (token: string): string => {
    if (/^("""|#)/.test(token)) return token;
    if (!token.startsWith('"')) return names.get(token) ?? token;
    const content = token.slice(1, -1);
    // A type variable's name is also written as a string.
    return quote + ((/^_[A-Z]/.test(content) && names.get(content)) || content) + quote;
  };
  const unit = /^(\t| {2})$/.test(indentUnit) ? indentUnit : "    ";
  const { wantsTypeParameters, singleImports, bansAny } = toolingOf(like);
  const { readText } = programOf(like.body).project;
  const [withEffort = ""] = PYPI_SDK.since.effort ?? [];
  return {
    template,
    flags: [
      ...flags,
      ...(wantsTypeParameters ? ["before-pep-695"] : []),
      ...(bansAny ? ["any-is-banned"] : []),
      ...(pinnedAtLeast(PYPI_SDK, withEffort, like.path, readText) ? ["new-sdk"] : []),
    ],
    finish: (text) =>
      withShortTables(singleImports ? withSingleImports(text) : text)
        .replace(TOKEN, restyled)
        .replace(/^( {4})+/gm, (spaces) => unit.repeat(spaces.length / 4))
        .replaceAll("\n", lineEnding),
  };
}
