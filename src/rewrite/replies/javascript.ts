/** The first text block in JavaScript and TypeScript. */

import { conditionsOf, runsWithItsStatement } from "../../analysis/control.js";
import { consequences } from "../../analysis/forward/route.js";
import { moduleOf, programOf, textOf } from "../../analysis/names/program.js";
import { isPure } from "../../analysis/purity.js";
import { call, phrase, source, value, verbatim } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Access, Expression, Node, TypeForm } from "../../languages/core/forms.js";
import { columnsOf } from "../../languages/core/printing/doc.js";
import { applySplices } from "../../languages/core/printing/splices.js";
import { widthOf } from "../../languages/core/printing/style.js";
import { enclosing, keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { isTypeScript } from "../../languages/javascript/names.js";
import { type Library, findOldPin } from "../../project/pins/index.js";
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
  needlessChoice,
  replace,
  statementBefore,
  testsIn,
  variableName,
} from "./read.js";

export function inJavaScript(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  if (first.node.kind === "variable") return destructuring(read);
  const short = inOneExpression(read);
  const isStored = first.node.parent?.kind === "declaration";
  if (short && (isStored || fitsItsLine(short, first.node))) return short;
  const isTested = testsIn(read).length > 0;
  const inPlace = (pick: TextPick): Edit[] | undefined => {
    if (!isTested) return single(read, pick);
    return isTyped(pick.node) ? undefined : orSameBlock(read, pick);
  };
  return hoisted(read) ?? short ?? allOrNone(read.picks.map(inPlace));
}

function inOneExpression(read: TextRead): Edit[] | undefined {
  const [first, second] = read.picks;
  if (!second && directUse(first)?.does !== "test") return single(read, first);
  const choice = choiceIn(read);
  const found = search(read, first, "find");
  const needless = isTyped(first.node) && !mayBeAny(read) ? undefined : needlessChoice(read);
  if (needless) return [replace(needless, phrase(found, "?.text"))];
  if (!choice || !narrowsInSearch(read)) return undefined;
  const text = phrase(found, "?.text");
  const isUndefined = textOf(choice.otherwise) === "undefined";
  return [replace(choice.whole, isUndefined ? text : orElse(text, source(choice.otherwise)))];
}

/** A line that grows too long would be laid out anew by a formatter. A new variable would not. */
function fitsItsLine(edits: Edit[], node: Node): boolean {
  const module = moduleOf(node);
  const { text } = module;
  const splices = module.language.spell(module, edits);
  const line = /^.*/.exec(
    applySplices(text, splices).slice(text.lastIndexOf("\n", node.start) + 1),
  );
  const isBroken = splices.some((splice) => splice.text.includes("\n"));
  return !isBroken && columnsOf(line?.[0] ?? "") <= widthOf(text, 80);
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

/** From this version on, TypeScript infers what a callback tests for. */
const TYPESCRIPT: Library = {
  ecosystem: "npm",
  name: "typescript",
  since: { adaptive: ["5.5.0"] },
};
function narrowsInSearch(read: TextRead): boolean {
  const [{ node }] = read.picks;
  if (!isTyped(node)) return true;
  const { readText } = programOf(node).project;
  return !mayBeAny(read) && !findOldPin(TYPESCRIPT, ["adaptive"], moduleOf(node).path, readText);
}

const isOwn = (type: TypeForm): boolean => !/^(Promise<)?any>?$/.test(textOf(type));

function predicate(read: TextRead, pick: TextPick): Code {
  const block = itemName(pick);
  const isAnnotated = isTyped(pick.node) && mayBeAny(read);
  // The project's own type for a reply may leave out the blocks' `type`.
  const isOwnType = read.types.some(isOwn);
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
  if (code?.kind !== "binary" || pick.node.parent?.kind === "declaration")
    return code && [replace(pick.node, code)];
  return [replace(pick.node, phrase("(", code.left, " ?? ", code.right, ")"))];
}

const isCast = (node: Node): boolean =>
  node.kind === "wrapper" && (node.role === "cast" || isCast(node.value));

/** A block that is taken once: read where it is taken, or kept in a variable. */
function single(read: TextRead, pick: TextPick): Edit[] | undefined {
  const { node } = pick;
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
  const text = lastRead(pick);
  if (!text || isOptional(node)) return found;
  return [replace(text, phrase(search(read, pick, "find"), `?.${keyOf(text)}`))];
}

/** `content[0].text` with no further step. For a block without text it gave `undefined`. */
function lastRead({ node, index }: TextPick): Access | undefined {
  const { parent } = node;
  const isLast =
    parent?.kind === "access" && parent.notation === "dot" && parent.parent?.kind !== "access";
  return isLast && index === 0 ? parent : undefined;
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
  const isThere = conditionsOf(test.place)
    .flatMap(consequences)
    .some(({ test: truth, holds }) => holds && textOf(truth) === textOf(test.place));
  if (!type || isThere || isOptional(test.place)) return [];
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
  const shielded = isShielded(read, statement);
  const lenient = shielded ? leniently(first.content) : undefined;
  // Without a test, only TypeScript minds a block that may be missing, and not behind a cast.
  const isLoose = (pick: TextPick): boolean =>
    !isTyped(pick.node) ||
    (!read.types.some(isOwn) && read.form === "json") ||
    isCast(wrapped(pick.node as Expression));
  const copes = copesWithNothing(read) || (!testsIn(read).length && read.picks.every(isLoose));
  const changesType = !copes && isTyped(first.node) && !runsWithItsStatement(first.node);
  if (shielded && (!lenient || changesType)) return undefined;

  const list = lenient === undefined ? undefined : verbatim(lenient);
  const block = copes ? search(read, first, "find", list) : textOrFirst(read, first, list);
  const name = variableName("textBlock", statement, first.node);
  const named = read.picks.map((pick) => {
    const use = directUse(pick);
    const member =
      use?.does === "test"
        ? typeRead(use)
        : !isTyped(pick.node) && !testsIn(read).length && lastRead(pick);
    return copes && member && member.kind === "access"
      ? replace(member, verbatim(`${name}?.${keyOf(member)}`))
      : replace(pick.node, verbatim(name));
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
