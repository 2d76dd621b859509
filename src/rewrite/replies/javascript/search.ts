/** The search for a text block, typed as far as the file needs. */

import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { isPure } from "../../../analysis/purity.js";
import { call, phrase, source, value, verbatim } from "../../../edits/code.js";
import type { Code } from "../../../languages/core/edits.js";
import type { Node, TypeForm } from "../../../languages/core/forms.js";
import { enclosing } from "../../../languages/core/tree.js";
import { isTypeScript } from "../../../languages/javascript/names.js";
import type { Library } from "../../../project/pins/index.js";
import { oldPinAt } from "../../../scanner/pins.js";
import { type TextPick, type TextRead, asksForType, itemName, repeated } from "../read.js";

export const isTyped = (node: Node): boolean => isTypeScript(moduleOf(node).path);

export const orElse = (left: Code, right: Code): Code => ({
  kind: "binary",
  operator: "coalesce",
  left,
  right,
});

/** Whether `?.` follows the expression, as in `content?.[0]`. */
export const isOptional = (object: Node): boolean =>
  /^\s*\?\./.test(moduleOf(object).text.slice(object.end, object.end + 40));

/** What must follow the block once it is out of its chain, where a `?.` in that spared the next step. */
export function shortCircuit({ node }: TextPick): string {
  if (node.parent?.kind !== "access" || isOptional(node) || !textOf(node).includes("?.")) return "";
  return node.parent.notation === "dot" ? "?" : "?.";
}

/** A callback's parameter gets no type from a list that may be `any`. */
export const mayBeAny = ({ form, types }: TextRead): boolean =>
  form === "json" || types.some((type) => /\b(any|unknown)\b/.test(textOf(type)));

/** From this version on, TypeScript infers what a callback tests for. */
const TYPESCRIPT: Library = {
  ecosystem: "npm",
  name: "typescript",
  since: { adaptive: ["5.5.0"] },
};

export function narrowsInSearch(read: TextRead): boolean {
  const [{ node }] = read.picks;
  if (!isTyped(node)) return true;
  return !mayBeAny(read) && !oldPinAt(node, TYPESCRIPT);
}

export const isOwn = (type: TypeForm): boolean => !/^(Promise<)?any>?$/.test(textOf(type));

function predicate(read: TextRead, pick: TextPick): Code {
  const block = itemName(pick);
  const isAnnotated = isTyped(pick.node) && mayBeAny(read);
  const test = (type: string, ...parts: (string | Code)[]): Code =>
    phrase(`(${block}${isAnnotated ? `: ${type}` : ""}) => `, ...parts);
  if (read.form === "converse") return test("{ text?: unknown }", `${block}.text !== undefined`);
  if (!asksForType(read)) return test("object", value("text"), ` in ${block}`);
  // The project's own type for a reply may leave out the blocks' `type`.
  const type = `{ type${read.types.some(isOwn) ? "?" : ""}: string }`;
  return test(type, `${block}.type === `, value("text"));
}

export function search(read: TextRead, pick: TextPick, method: string, list?: Code): Code {
  const dot = list || isOptional(pick.content) ? "?." : ".";
  const callee = phrase(list ?? source(pick.content), dot, method);
  const staysOnItsLine = enclosing(pick.node, "template");
  const test = predicate(read, pick);
  return staysOnItsLine ? phrase(callee, "(", test, ")") : call(callee, test);
}

/** The text block, or else the first block: no type changes, nor what a reply without text does. */
export function textOrFirst(read: TextRead, pick: TextPick, list?: Code): Code | undefined {
  const first = `${list || isOptional(pick.content) ? "?." : ""}[0]`;
  const fallback = phrase(list ?? verbatim(repeated(pick)), first);
  return isPure(pick.content) ? orElse(search(read, pick, "find", list), fallback) : undefined;
}
