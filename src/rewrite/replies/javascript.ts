/** The first text block in JavaScript and TypeScript. */

import { runsWithItsStatement } from "../../analysis/control.js";
import { moduleOf, programOf, textOf } from "../../analysis/names/program.js";
import { isPure } from "../../analysis/purity.js";
import { call, phrase, source, value, verbatim } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { isTypeScript } from "../../languages/javascript/names.js";
import { findOldPin } from "../../project/pins/index.js";
import type { BlockUse } from "../../scanner/replies/block-uses.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  choiceIn,
  directUse,
  isBehindTest,
  isExcused,
  isShielded,
  itemName,
  replace,
  statementBefore,
  testsIn,
  variableName,
} from "./read.js";

export function inJavaScript(read: TextRead): Edit[] | undefined {
  const [first, second] = read.picks;
  if (first.node.kind === "variable") return destructuring(read);
  if (!second && directUse(first)?.does !== "test") return single(read, first);
  const choice = choiceIn(read);
  if (choice && narrowsInSearch(read)) {
    const text = phrase(search(read, first, "find"), "?.text");
    const isUndefined = textOf(choice.otherwise) === "undefined";
    return [replace(choice.whole, isUndefined ? text : orElse(text, source(choice.otherwise)))];
  }
  const inPlace = (pick: TextPick): Edit[] | undefined => orSameBlock(read, pick);
  return hoisted(read) ?? (isTyped(first.node) ? undefined : allOrNone(read.picks.map(inPlace)));
}

const isTyped = (node: Node): boolean => isTypeScript(moduleOf(node).path);
const orElse = (left: Code, right: Code): Code => ({
  kind: "binary",
  operator: "coalesce",
  left,
  right,
});

/** Whether `?.` follows the expression, as in `content?.[0]`. */
const isOptional = (object: Node): boolean =>
  /^\s*\?\./.test(moduleOf(object).text.slice(object.end, object.end + 40));

/** A callback's parameter gets no type from a list that may be `any`. */
const mayBeAny = ({ form, types }: TextRead): boolean =>
  form === "json" || types.some((type) => /\b(any|unknown)\b/.test(textOf(type)));

/** TypeScript infers what a callback tests for from 5.5 on. */
function narrowsInSearch(read: TextRead): boolean {
  const [{ node }] = read.picks;
  if (!isTyped(node)) return true;
  const compiler = {
    ecosystem: "npm",
    name: "typescript",
    since: { adaptive: ["5.5.0"] },
  } as const;
  const { readText } = programOf(node).project;
  return (
    !mayBeAny(read) &&
    !findOldPin(
      { ...compiler, since: { adaptive: ["5.5.0"] } },
      ["adaptive"],
      moduleOf(node).path,
      readText,
    )
  );
}

function predicate(read: TextRead, pick: TextPick): Code {
  const block = itemName(pick);
  const isAnnotated = isTyped(pick.node) && mayBeAny(read);
  // The project's own type for a reply may leave out the blocks' `type`.
  const isOwnType = read.types.some((type) => !/^(Promise<)?any>?$/.test(textOf(type)));
  const byText = read.form === "converse" || (isAnnotated && isOwnType && !testsIn(read).length);
  const type = byText ? "{ text?: unknown }" : `{ type${isOwnType ? "?" : ""}: string }`;
  const parameter = `(${block}${isAnnotated ? `: ${type}` : ""}) => ${block}`;
  return byText
    ? phrase(parameter, ".text !== undefined")
    : phrase(parameter, ".type === ", value("text"));
}

function search(read: TextRead, pick: TextPick, method: string, list?: Code): Code {
  const dot = list || isOptional(pick.content) ? "?." : ".";
  const callee = phrase(list ?? source(pick.content), dot, method);
  const staysOnItsLine = enclosing(pick.node, "template") ?? isExcused(pick.node);
  const test = predicate(read, pick);
  return staysOnItsLine ? phrase(callee, "(", test, ")") : call(callee, test);
}

/** The text block, or else the first block: no type changes, nor what a reply without text does. */
function textOrFirst(read: TextRead, pick: TextPick, list?: Code): Code | undefined {
  const first = `${list || isOptional(pick.content) ? "?." : ""}[0]`;
  const fallback = phrase(list ?? verbatim(textOf(pick.content)), first);
  return isPure(pick.content) ? orElse(search(read, pick, "find", list), fallback) : undefined;
}

function orSameBlock(read: TextRead, pick: TextPick): Edit[] | undefined {
  const code = textOrFirst(read, pick);
  return code && [replace(pick.node, code)];
}

const isCast = (node: Node): boolean =>
  node.kind === "wrapper" && (node.role === "cast" || isCast(node.value));

/** A block that is taken once: read where it is taken, or kept in a variable. */
function single(read: TextRead, pick: TextPick): Edit[] | undefined {
  const { node, uses, index } = pick;
  if (isExcused(node)) return orSameBlock(read, pick);
  const found = [replace(node, search(read, pick, "find"))];
  if (testsIn(read).length) {
    const optional = copesWithNothing(read) ? testsIn(read).flatMap(madeOptional) : undefined;
    return optional ? [...found, ...optional] : orSameBlock(read, pick);
  }
  const outer = wrapped(node as Expression);
  if (isTyped(node) && !isCast(outer) && !isOptional(outer)) {
    const dot = isOptional(pick.content) ? "?." : "";
    return [replace(node, phrase(search(read, pick, "filter"), `${dot}[0]`))];
  }
  // Block 0 without text gave `undefined`, which only a further step fails on.
  const text = uses.length === 1 && index === 0 && outer === node ? uses[0]?.node : undefined;
  const isLast =
    text?.kind === "access" && text.notation === "dot" && text.parent?.kind !== "access";
  if (!isLast || isOptional(node)) return found;
  return [replace(text, phrase(search(read, pick, "find"), `?.${keyOf(text)}`))];
}

/** Whether `undefined` may stand for a block that is not text, once its tests say `?.`. */
function copesWithNothing(read: TextRead): boolean {
  const [first] = read.picks;
  const copes = ({ place, node, does }: BlockUse): boolean => {
    if (does === "test") return !!typeRead({ place, node, does });
    const { parent } = place;
    const isStored = parent?.kind === "declaration" && !parent.type && place === first.node;
    const isTruth =
      parent?.kind === "not" ||
      (parent?.kind === "binary" && parent.operator === "and" && parent.left === place);
    return isStored || isTruth || isOptional(place) || isBehindTest(place, read, true);
  };
  return read.picks.every(({ uses }) => uses.every(copes));
}

/** The `block.type` in a test. */
function typeRead({ place }: BlockUse): Expression | undefined {
  const { parent } = place;
  const isPlain = parent?.kind === "access" && parent.notation === "dot";
  return isPlain && unwrap(parent.object) === place ? parent : undefined;
}

function madeOptional(test: BlockUse): Edit[] {
  const type = typeRead(test);
  if (!type || isOptional(test.place)) return [];
  return [replace(type, verbatim(`${textOf(test.place)}?.type`))];
}

/** `data.message.content` as `data?.message?.content`. */
function leniently(node: Expression): string | undefined {
  if (node.kind === "name" || node.kind === "self") return textOf(node);
  const object = node.kind === "access" && node.notation === "dot" && leniently(node.object);
  return object ? `${object}${object === "this" ? "." : "?."}${keyOf(node)}` : undefined;
}

/** One variable in place of each `content[0]`, since a test narrows only what has a name. */
function hoisted(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  const statement = statementBefore(read);
  if (!statement || !isPure(first.content) || read.picks.some(({ node }) => isExcused(node)))
    return;
  const shielded = isShielded(first, statement);
  const lenient = shielded ? leniently(first.content) : undefined;
  const copes = copesWithNothing(read);
  const changesType = !copes && isTyped(first.node) && !runsWithItsStatement(first.node);
  if ((shielded && !lenient) || (shielded && changesType)) return undefined;

  const list = lenient === undefined ? undefined : verbatim(lenient);
  const block = copes ? search(read, first, "find", list) : textOrFirst(read, first, list);
  const name = variableName("textBlock", statement, first.node);
  const named = read.picks.map((pick) => {
    const use = directUse(pick);
    const type = copes && use?.does === "test" ? typeRead(use) : undefined;
    return type ? replace(type, verbatim(`${name}?.type`)) : replace(pick.node, verbatim(name));
  });
  const code = block && [{ kind: "declaration", name, value: block } as const];
  return code && [{ kind: "insert", side: "before", statement, code }, ...named];
}

/** `const [first] = content` and `const [{ text }] = content`. */
function destructuring(read: TextRead): Edit[] | undefined {
  const [pick] = read.picks;
  const { node, content, index, keys } = pick;
  const statement = node.parent;
  if (node.kind !== "variable" || statement?.kind !== "declaration") return undefined;
  if (statement.variables.length > 1 || statement.type || node.fallback) return undefined;
  if (index === 0 && !testsIn(read).length) return [replace(content, search(read, pick, "filter"))];

  const isPlain = statement.constant && !statement.exported && !statement.partial && !keys?.length;
  const needsBlock = testsIn(read).length > 0 && !copesWithNothing(read);
  const isNamed = isTyped(node) && !testsIn(read).length;
  const found = isNamed ? phrase(search(read, pick, "filter"), "[0]") : search(read, pick, "find");
  const block = needsBlock ? textOrFirst(read, pick) : found;
  if (!isPlain || !block) return undefined;
  const code = [{ kind: "declaration", name: node.name, value: block } as const];
  const tests = needsBlock ? [] : testsIn(read).flatMap(madeOptional);
  return [{ kind: "replace-statement", statement, code }, ...tests];
}
