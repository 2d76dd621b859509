/** The first text block in JavaScript and TypeScript. */

import { conditionsOf, isLogical, runsWithItsStatement } from "../../../analysis/control.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { isPure } from "../../../analysis/purity.js";
import { phrase, source, verbatim } from "../../../edits/code.js";
import type { Edit, StatementCode } from "../../../languages/core/edits.js";
import type { Expression, Node } from "../../../languages/core/forms.js";
import { columnsOf } from "../../../languages/core/printing/doc.js";
import { applySplices } from "../../../languages/core/printing/splices.js";
import { widthOf } from "../../../languages/core/printing/style.js";
import { childrenOf, keyOf, someBelow, wrapped } from "../../../languages/core/tree.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  choiceIn,
  directUse,
  isExcused,
  isShielded,
  needlessChoice,
  repeated,
  replace,
  statementBefore,
  testsIn,
  variableName,
} from "../read.js";
import { copesWithNothing, lastRead, madeOptional, needsSomeBlock, typeRead } from "./no-text.js";
import {
  isOptional,
  isOwn,
  isTyped,
  mayBeAny,
  narrowsInSearch,
  orElse,
  search,
  shortCircuit,
  textOrFirst,
} from "./search.js";

/** A tuple gives each position its own type, which a search would lose. */
function isTypedByPosition({ types }: TextRead): boolean {
  const isOfBlocks = (node: Node): boolean =>
    node.kind === "type" && /^\[[^]*(text|thinking|block)/i.test(textOf(node));
  return types.filter(isOwn).some((type) => someBelow(moduleOf(type).body, isOfBlocks));
}

export function inJavaScript(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  if (isTypedByPosition(read)) return undefined;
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

function orSameBlock(read: TextRead, pick: TextPick): Edit[] | undefined {
  const code = textOrFirst(read, pick);
  if (code?.kind !== "binary" || pick.node.parent?.kind === "declaration")
    return code && [replace(pick.node, code)];
  return [replace(pick.node, phrase("(", code.left, " ?? ", code.right, `)${shortCircuit(pick)}`))];
}

const isCast = (node: Node): boolean =>
  node.kind === "wrapper" && (node.role === "cast" || isCast(node.value));

/** A block that is taken once: read where it is taken, or kept in a variable. */
function single(read: TextRead, pick: TextPick): Edit[] | undefined {
  const { node } = pick;
  if (isExcused(node)) return undefined;
  const found = [replace(node, search(read, pick, "find"))];
  if (testsIn(read).length) {
    const optional = copesWithNothing(read) ? testsIn(read).flatMap(madeOptional) : undefined;
    return optional ? [...found, ...optional] : orSameBlock(read, pick);
  }
  const text = isLoose(read) ? lastRead(pick) : undefined;
  if (text && !isOptional(node))
    return [replace(text, phrase(search(read, pick, "find"), `?.${keyOf(text)}`))];
  if (needsSomeBlock(pick) && isPure(pick.content)) return orSameBlock(read, pick);
  const outer = wrapped(node as Expression);
  if (isLoose(read) || isCast(outer) || isOptional(outer)) return found;
  const dot = isOptional(pick.content) ? "?." : "";
  return [replace(node, phrase(search(read, pick, "filter"), `${dot}[0]`))];
}

/** No type checker minds a block that may be missing. */
function isLoose(read: TextRead): boolean {
  return !isTyped(read.picks[0].node) || (read.form === "json" && !read.types.some(isOwn));
}

/** `data.message.content` as `data?.message?.content`. */
function leniently(node: Expression): string | undefined {
  if (node.kind === "name" || node.kind === "self") return textOf(node);
  const object = node.kind === "access" && node.notation === "dot" && leniently(node.object);
  return object ? `${object}${object === "this" ? "." : "?."}${keyOf(node)}` : undefined;
}

/** Any test of what the list is read from may narrow its type, unless it only asks for a step to the list. */
function mayNarrow(test: Node, list: Expression): boolean {
  const plain = (node: Node): string => textOf(node).replaceAll(/[?!]/g, "");
  const [root] = plain(list).split(/\W/);
  const isStep =
    `${plain(list)}.`.startsWith(`${plain(test)}.`) || plain(test).includes(plain(list));
  const isCompound = test.kind === "not" || (test.kind === "binary" && isLogical(test));
  if (isCompound) return childrenOf(test).some((part) => !!part && mayNarrow(part, list));
  return !isStep && someBelow(test, (part) => textOf(part) === root);
}

/** One variable in place of each `content[0]`, since a test narrows only what has a name. */
function hoisted(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  const statement = statementBefore(read);
  if (!statement || !isPure(first.content)) return undefined;
  const shielded = isShielded(read, statement);
  const lenient = shielded ? leniently(first.content) : undefined;
  const mayBeMissing = (pick: TextPick): boolean =>
    isLoose(read)
      ? !needsSomeBlock(pick) || !!lastRead(pick)
      : !needsSomeBlock(pick) && isCast(wrapped(pick.node as Expression));
  // An error that a comment expects has to stay.
  const copes =
    !read.picks.some(({ node }) => isExcused(node)) &&
    (copesWithNothing(read) || (!testsIn(read).length && read.picks.every(mayBeMissing)));
  const changesType = !copes && isTyped(first.node) && !runsWithItsStatement(first.node);
  // Above a test that narrows the reply's type, its list may not be there to name.
  const narrows =
    isTyped(first.node) &&
    conditionsOf(first.node)
      .slice(conditionsOf(statement).length)
      .some(({ test }) => mayNarrow(test, first.content));
  if (shielded && (!lenient || changesType || narrows)) return undefined;

  const list = lenient === undefined ? undefined : verbatim(lenient);
  const block = copes ? search(read, first, "find", list) : textOrFirst(read, first, list);
  const name = variableName("textBlock", statement, first.node);
  const named = read.picks.map((pick) => {
    const use = directUse(pick);
    const member =
      use?.does === "test"
        ? typeRead(use)
        : isLoose(read) && !testsIn(read).length && lastRead(pick);
    return copes && member && member.kind === "access"
      ? replace(member, verbatim(`${name}?.${keyOf(member)}`))
      : replace(pick.node, verbatim(name + shortCircuit(pick)));
  });
  const code = block && [{ kind: "declaration", name, value: block } as const];
  return code && [{ kind: "insert", side: "before", statement, code }, ...named];
}

/** `const [first] = content` and `const [{ text }] = content`. */
function destructuring(read: TextRead): Edit[] | undefined {
  const [pick] = read.picks;
  const { node, index, keys } = pick;
  const statement = node.parent;
  if (node.kind !== "variable" || statement?.kind !== "declaration") return undefined;
  const [before, ...more] = statement.variables.filter((one) => one !== node);
  const isPair = index === 1 && before?.path?.join() === "0" && !before.fallback && !more.length;
  if (before && (!isPair || !isPure(pick.content) || isCast(pick.content))) return undefined;
  if (statement.type || node.fallback) return undefined;
  const [key, deeper] = keys ?? [];
  const isPlain = statement.constant && !statement.exported && !statement.partial && !deeper;
  const isTested = testsIn(read).length > 0;
  const needsBlock = isTested ? !copesWithNothing(read) : index === 0;
  const isNamed = !isLoose(read) && !isTested;
  const found = isNamed ? phrase(search(read, pick, "filter"), "[0]") : search(read, pick, "find");
  const block = needsBlock ? textOrFirst(read, pick) : found;
  if (!isPlain || !block) return undefined;
  const name = key ? `{ ${key}${key === node.name ? "" : `: ${node.name}`} }` : node.name;
  const first = verbatim(`${repeated(pick)}[0]`);
  const code: StatementCode[] = [
    ...(before ? [{ kind: "declaration" as const, name: before.name, value: first }] : []),
    { kind: "declaration", name, value: block },
  ];
  const tests = needsBlock ? [] : testsIn(read).flatMap(madeOptional);
  return [{ kind: "replace-statement", statement, code }, ...tests];
}
