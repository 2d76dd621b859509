/** What the writers of all languages ask about a read. */

import { conditionsOf, statementOf } from "../../analysis/control.js";
import { consequences } from "../../analysis/forward/route.js";
import { bindingAt, bindingOf } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Conditional, Expression, Node, Statement } from "../../languages/core/forms.js";
import { Level, levelOf } from "../../languages/core/printing/precedence.js";
import { isWithin, literalValue, someBelow, unwrap } from "../../languages/core/tree.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import { type UsedPick, lengthTestOf } from "../../scanner/replies/either-order.js";
import type { Provenance } from "../../scanner/replies/provenance.js";
import { memo } from "../../util/memo.js";

export type TextPick = UsedPick & { content: Expression };

export interface TextRead extends Provenance {
  picks: [TextPick, ...TextPick[]];
}

export const replace = (node: Node, code: Code): Edit => ({
  kind: "replace",
  node: node as Expression,
  code,
});

/** The list's text a second time, in parentheses where a member could not follow it. */
export function repeated({ content }: TextPick): string {
  const text = textOf(content);
  return levelOf(content, text) === Level.atom ? text : `(${text})`;
}

/** All of the edits, or none if one cannot be written. */
export function allOrNone(edits: (Edit[] | undefined)[]): Edit[] | undefined {
  return edits.every((some) => some !== undefined) ? edits.flat() : undefined;
}

export const testsIn = ({ picks }: TextRead): BlockUse[] =>
  picks.flatMap(({ uses }) => uses.filter(({ does }) => does === "test"));

/** Where the code asks no block for its type, the stand-in replies of its tests may have none. */
export const asksForType = (read: TextRead): boolean =>
  testsIn(read).some(({ node }) => node.kind !== "binary" || node.operator !== "in");

/** The use that is written on the pick itself, as in `content[0].text`. */
export const directUse = ({ node, uses }: TextPick): BlockUse | undefined =>
  uses.find(({ place }) => isWithin(node, place));

/** Whether the test holds for a text block, or for the others. */
export const holdsForText = ({ node }: BlockUse): boolean =>
  node.kind !== "binary" || node.operator !== "!=";

/** Whether the node runs only where a test has found the block to be text, or not to be. */
export function isBehindTest(node: Node, read: TextRead, isText: boolean): boolean {
  return conditionsOf(node)
    .flatMap(consequences)
    .some(({ test, holds }) =>
      testsIn(read).some((use) => use.node === test && holds === (holdsForText(use) === isText)),
    );
}

/** `content[0].type == "text" ? content[0].text : ""`, as a whole and its last part. */
export function choiceIn(read: TextRead): { whole: Expression; otherwise: Expression } | undefined {
  const [test, text, more] = read.picks.map(directUse).sort((a, b) => rank(a) - rank(b));
  const whole = test?.node.parent;
  if (!test || !text || more || whole?.kind !== "conditional" || whole.test !== test.node) return;
  const [taken, otherwise] = holdsForText(test)
    ? [whole.whenTrue, whole.whenFalse]
    : [whole.whenFalse, whole.whenTrue];
  const isPlain = unwrap(taken) === text.node && /\btext\W*$/.test(textOf(text.node));
  const isConstant = unwrap(otherwise).kind === "literal" && literalValue(otherwise) !== false;
  return isPlain && isConstant ? { whole, otherwise } : undefined;
}

/** `thinks ? content[1].text : content[0].text`, whose arms are now the same. */
export function needlessChoice({ picks }: TextRead): Conditional | undefined {
  const [a, b, more] = picks.map((pick) => directUse(pick)?.node);
  const whole = a?.parent;
  if (!a || !b || more || whole?.kind !== "conditional" || b.parent !== whole) return undefined;
  const staysUsed = (node: Node): boolean =>
    node.kind !== "name" ||
    (bindingOf(node)?.references ?? []).some((use) => !isWithin(use, whole));
  const mayGo = isPure(whole.test) && !someBelow(whole.test, (node) => !staysUsed(node));
  return mayGo && [a, b].every((arm) => arm !== whole.test && /\btext\W*$/.test(textOf(arm)))
    ? whole
    : undefined;
}

const rank = (use: BlockUse | undefined): number => (use?.does === "test" ? 0 : 1);

/** A name for the item of a search, which hides nothing that the search reads or may not hide. */
export function itemName({ content }: TextPick, names = ["block", "item", "part", "b"]): string {
  const scope = scopeAround(content);
  const isUsed = (name: string): boolean => isNamedIn(scope, name) || !!bindingAt(content, name);
  return names.find((name) => !isUsed(name)) ?? `${names[0]}_`;
}

const isNamedIn = (scope: Node, name: string): boolean =>
  someBelow(
    scope,
    (node) => (node.kind === "name" || node.kind === "variable") && node.name === name,
  );

const claimsIn = memo((_block: Node) => new Map<string, Node>());

/** A name for a new variable before the statement, which no other read in its block has taken. */
export function variableName(wanted: string, statement: Statement, owner: Node): string {
  const block = statement.parent ?? statement;
  const claims = claimsIn(block);
  for (let count = 1; ; count++) {
    const name = count > 1 ? `${wanted}${count}` : wanted;
    if (isNamedIn(block, name) || bindingAt(owner, name)) continue;
    if ((claims.get(name) ?? owner) !== owner) continue;
    claims.set(name, owner);
    return name;
  }
}

/** The statement before which one variable can stand for all the picks. */
export function statementBefore({ picks }: TextRead): Statement | undefined {
  const [{ node, content }] = picks;
  let root = unwrap(content);
  while (root.kind === "access" && !bindingOf(root)) root = unwrap(root.object);
  const definitions = bindingOf(root)?.definitions;
  const { text } = moduleOf(node);
  const standsAlone = ({ start, parent }: Statement): boolean =>
    parent?.kind === "block" &&
    !parent.bare &&
    /^[ \t]*$/.test(text.slice(text.lastIndexOf("\n", start) + 1, start)) &&
    !/^(case|default|else)\b/.test(text.slice(start, start + 8)) &&
    picks.every((pick) => isWithin(pick.node, parent));
  let statement = statementOf(node);
  while (!standsAlone(statement)) {
    const outer = statement.parent?.parent;
    // Out of a `try`, a loop or a function, the search would run at another time.
    if (outer?.kind !== "block" && outer?.kind !== "if") return undefined;
    statement = outer.kind === "if" ? outer : (statement.parent as Statement);
  }
  const last = picks.at(-1)?.node ?? node;
  const end =
    statement.parent?.kind === "block" &&
    statement.parent.statements.find((one) => isWithin(last, one))?.end;
  const changes = ({ start }: Node): boolean => start >= statement.start && start < (end || 0);
  const isExpression = statement.kind === "return" && statement.implicit;
  return definitions && !definitions.some(changes) && !isExpression ? statement : undefined;
}

/** Whether a test in the statement may be there to keep the pick from a reply that is missing. */
export function isShielded(
  { picks: [{ node, content }], form }: TextRead,
  statement: Statement,
): boolean {
  const isOfEmptiness = (test: Node): boolean => form === "sdk" && textOf(test) === textOf(content);
  const measures = (part: Node): boolean =>
    textOf(part) === textOf(content) &&
    (!!lengthTestOf(part as Expression) || part.parent?.kind === "access");
  return conditionsOf(node)
    .slice(conditionsOf(statement).length)
    .flatMap(consequences)
    .filter(({ test, holds }) => test.kind !== "binary" || test.operator !== (holds ? "and" : "or"))
    .some(({ test }) => !isOfEmptiness(test) && !someBelow(test, measures));
}

/** Whether a comment tells a type checker to expect an error on the node's line. */
export function isExcused(node: Node): boolean {
  const { text } = moduleOf(node);
  const lineStart = text.lastIndexOf("\n", node.start);
  const above = text.slice(text.lastIndexOf("\n", lineStart - 1) + 1, lineStart + 1);
  const rest = /^.*/.exec(text.slice(node.end))?.[0] ?? "";
  return /@ts-(expect-error|ignore)/.test(above) || /#\s*(type|pyright): *ignore/.test(rest);
}
