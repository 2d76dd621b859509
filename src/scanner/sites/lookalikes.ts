/** Finds what looks like manual thinking where the scanner sees no setting, so that nothing is missed in silence. */

import { optionsBeside } from "../../dialects/options.js";
import type { Constant, Node, Span } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { keyOf, overlaps, unwrap, walk } from "../../languages/core/tree.js";
import { bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { lookupOf } from "../../analysis/idioms.js";
import { isInAdapter } from "../sends/adapted.js";
import { jsonTextAround } from "./json-text.js";
import { settingAt } from "./settings.js";

interface Lookalike extends Span {
  cause: string;
}

const BUDGET = /budget_?tokens/gi;
const CONSTRUCTOR = /ThinkingConfig(?:ParamOf)?Enabled(?:Param)?\s*[.({:]|\benabledThinking\s*\(/g;
/** As a type's value. A flag of that name, as in `thinking.enabled`, is the project's own. */
const ENABLED = /(?:["':]|(?<!\bthinking\??)\.|\.(?=enabled\()|=\s*|:\s*|\b(?:type)\s+)enabled\b/i;
/** A comment, or a declaration of one of those names. */
const NOT_A_USE =
  /^\s*(\/\/|\/?\*|#(?!\[)|--|;|<!--)|\b(class|struct|fun|fn|func|def|import)\s[^=]*$/;
/** How far apart the words of one setting may be. */
const NEARBY = 200;
/** Two mentions of a budget that are no further apart than this are one. */
const SAME_SETTING = 60;

function lineBefore(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf("\n", offset) + 1, offset - NEARBY);
  return text.slice(start, offset);
}

/** By the words alone, in a stretch that no language has read. */
export function wordsOfManualThinking(
  text: string,
  within: Span = { start: 0, end: text.length },
): Span[] {
  const part = text.slice(within.start, within.end);
  const isSetting = (index: number): boolean => {
    const around = text.slice(Math.max(0, index - NEARBY), index + NEARBY);
    return (
      ENABLED.test(around) &&
      /thinking|reasoning/i.test(text.slice(Math.max(0, index - 5 * NEARBY), index + NEARBY))
    );
  };
  const found = [
    ...[...part.matchAll(BUDGET)].filter(({ index }) => isSetting(within.start + index)),
    ...part.matchAll(CONSTRUCTOR),
  ]
    .map(({ index, 0: word }) => ({
      start: within.start + index,
      end: within.start + index + word.length,
    }))
    .filter(({ start }) => !NOT_A_USE.test(lineBefore(text, start)))
    .sort((a, b) => a.start - b.start);
  // One setting often says "budget" twice, as a key and as its value.
  return found.filter(({ start }, at) => {
    const previous = found[at - 1]?.start;
    return (
      previous === undefined ||
      start - previous > SAME_SETTING ||
      text.slice(previous, start).includes("}")
    );
  });
}

const IN_STRING = "it is inside a string";

const JSON_SETTING = /type\\?"?\s*:\s*\\?"enabled\\?"/;

const YAML_SETTING = /^\s*thinking:\s*\r?\n\s+(type: *["']?enabled|budget_tokens:)/m;

/** Scripts and data files hold commands and bodies as text, where code more often holds prose. */
function isRequestText(node: Node, { text, language }: Module): boolean {
  if (!language.data && !language.commands) return false;
  const isText =
    node.kind === "template" ||
    (node.kind === "literal" && typeof node.value === "string") ||
    (node.kind === "other" && !node.children.length);
  const written = isText ? text.slice(node.start, node.end) : "";
  if (!written.includes("budget_tokens")) return false;
  return (
    YAML_SETTING.test(written) ||
    (JSON_SETTING.test(written) &&
      /thinking\\?"?\s*[:=]\s*\{/.test(written) &&
      !written.includes("`thinking"))
  );
}

/** A quote as any kind of string writes it: bare, escaped or doubled. */
const QUOTE = String.raw`\\*["']{1,2}`;
const jsonWords = (source: string): RegExp =>
  new RegExp(source.replaceAll('"', QUOTE).replaceAll(" ", String.raw`\s*`), "g");
const BUDGET_KEY = jsonWords('budget_tokens" :');
const TYPE_ENABLED = jsonWords('type" : "enabled');
/** What shows, in another piece, that the pieces are joined into a setting. */
const SETTING_PIECE = jsonWords('thinking" :|type" : "enabled" ,|, "type" : "enabled');

function settingsAsText(module: Module): Span[] {
  const find = (pattern: RegExp) =>
    [...module.text.matchAll(pattern)].flatMap(({ index, 0: { length } }) => {
      const string = jsonTextAround(module, { start: index, end: index + length });
      return string ? [{ index, string }] : [];
    });
  const budgets = find(BUDGET_KEY);
  const [types, pieces] = budgets.length ? [find(TYPE_ENABLED), find(SETTING_PIECE)] : [[], []];
  return budgets
    .filter(
      ({ index, string }) =>
        types.some((type) => type.string.start === string.start) ||
        pieces.some((piece) => Math.abs(piece.index - index) < NEARBY),
    )
    .map(({ string }) => string);
}

/** The key that an assignment, a builder's method or a call such as `put(…, key, value)` gives the value. */
function keyGiven(value: Node, node: Node): Constant {
  if (node.kind === "assignment") {
    const target = lookupOf(unwrap(node.target));
    return target && keyOf(target);
  }
  if (node.kind === "entry") {
    const builds = node.parent?.kind === "record" && node.parent.notation === "builder";
    return builds ? keyOf(node) : undefined;
  }
  const key =
    node.kind === "call" ? node.args.findLast(({ end }) => end <= value.start) : undefined;
  return key?.kind === "literal" ? key.value : undefined;
}

/** `"enabled"` given to a key called type, outside any record that could be read. */
function isLooseType(node: Node, { text }: Module): boolean {
  const { parent } = node;
  if (node.kind !== "literal" || node.value !== "enabled" || !parent) return false;
  const key = keyGiven(node, parent);
  const isSet = parent.kind === "entry" || parent.kind === "assignment";
  if (isSet && optionsBeside(parent, "thinkingBudgetTokens").some(({ value }) => settingAt(value)))
    return false;
  const named = typeof key === "string" && /^(thinking[_.]?)?type$/i.test(key);
  const object = parent.kind === "assignment" ? lookupOf(unwrap(parent.target))?.object : undefined;
  const starts = object && bindingOf(unwrap(object))?.definitions.map(valueOfDefinition);
  if ([object, ...(starts ?? [])].some((one) => one && settingAt(unwrap(one)))) return false;
  const around = text.slice(Math.max(0, node.start - NEARBY), node.end + NEARBY);
  return named && /budget_?tokens/i.test(around) && !around.includes('"token_budget"');
}

/** `covered` are the settings, and the embedded texts, that have been analysed. */
export function lookalikesIn(module: Module, covered: Span[]): Lookalike[] {
  const found: Lookalike[] = module.errors
    .flatMap((error) => wordsOfManualThinking(module.text, widened(module.text, error)))
    .filter((span) => !module.comments.some((comment) => overlaps(comment, span)))
    .map((span) => ({ ...span, cause: "the code near it could not be parsed" }));
  if (!/budget_?tokens/i.test(module.text)) return found;
  walk(module.body, (node) => {
    const { start, end } = node;
    if (isInAdapter(node)) return;
    if (isRequestText(node, module)) found.push({ start, end, cause: IN_STRING });
    else if (isLooseType(node, module))
      found.push({ start, end, cause: "it is put together key by key" });
  });
  if (!module.language.data)
    found.push(...settingsAsText(module).map((span) => ({ ...span, cause: IN_STRING })));
  return found.filter(
    (span, at) =>
      !covered.some((one) => overlaps(one, span)) &&
      !found.slice(0, at).some((one) => overlaps(one, span)),
  );
}

/** A parser may put its error a little way from the code that it gave up on. */
function widened(text: string, { start, end }: Span): Span {
  return { start: Math.max(0, start - NEARBY), end: Math.min(text.length, end + NEARBY) };
}
