/**
 * The first text block in Python. A reply without text raises IndexError, as an empty one always
 * did: the StopIteration of a bare `next` would end a caller's `map` in silence.
 */

import { type Lookup, lookupOf } from "../../../analysis/idioms.js";
import { bindingAt } from "../../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { isPure } from "../../../analysis/purity.js";
import { not, phrase, source, value, verbatim } from "../../../edits/code.js";
import type { Code, Edit } from "../../../languages/core/edits.js";
import type { Node } from "../../../languages/core/forms.js";
import { enclosing, keyOf } from "../../../languages/core/tree.js";
import type { BlockUse } from "../../../scanner/replies/block-uses.js";
import { lineEndingOf } from "../../../util/lines.js";
import {
  type TextPick,
  type TextRead,
  allOrNone,
  choiceIn,
  directUse,
  holdsForText,
  isBehindTest,
  isExcused,
  isShielded,
  itemName,
  needlessChoice,
  repeated,
  statementBefore,
  testsIn,
  variableName,
} from "../read.js";
import { written } from "./one-line.js";

export function inPython(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  if (first.node.end <= first.content.start) return unpacked(read) ?? secondOfTwo(read);
  const search = searchFor(read, first);
  const choice = choiceIn(read);
  if (choice) return written(choice.whole, search.next(search.text, source(choice.otherwise)));
  return hoisted(read) ?? allOrNone(read.picks.map((pick) => inPlace(read, pick)));
}

/** `first, *_rest = content`, where nothing reads the rest. */
function unpacked(read: TextRead): Edit[] | undefined {
  const [pick, another] = read.picks;
  const { node, content } = pick;
  const { text, body } = moduleOf(node);
  const [star, rest = ""] =
    /^, *\*(_\w*)(?= *= *$)/.exec(text.slice(node.end, content.start)) ?? [];
  const isAlone =
    node.parent?.start === node.start && bindingAt(node, rest)?.references.length === 0;
  const isPlain = pick.uses.every(
    ({ does, node: use }) => does === "read" && use.kind === "access",
  );
  // A handler may be there for the ValueError of an empty reply.
  if (!star || another || !isAlone || !isPlain || enclosing(node, "attempt")) return undefined;
  const search = searchFor(read, pick);
  return allOrNone([
    [{ kind: "splice", node: body, from: node.end, to: node.end + star.length, text: "" }],
    written(content, search.first(search.block)),
  ]);
}

/** `thought, answer = content`, as two statements. */
function secondOfTwo(read: TextRead): Edit[] | undefined {
  const [pick, another] = read.picks;
  const { node, content, index } = pick;
  const { text, body } = moduleOf(node);
  const lineStart = text.lastIndexOf("\n", node.start) + 1;
  const [, margin, name] = /^([ \t]*)(\w+), *$/.exec(text.slice(lineStart, node.start)) ?? [];
  const isLast = /^ *= *$/.test(text.slice(node.end, content.start));
  if (!name || index !== 1 || another || !isLast || !isPure(content) || enclosing(node, "attempt"))
    return undefined;
  const isUsed = bindingAt(node, name)?.references.length !== 0;
  const own = isUsed ? `${name} = ${repeated(pick)}[0]${lineEndingOf(text)}${margin}` : "";
  const search = searchFor(read, pick);
  return allOrNone([
    [
      {
        kind: "splice",
        node: body,
        from: lineStart + (margin?.length ?? 0),
        to: node.start,
        text: own,
      },
    ],
    written(content, search.first(search.block)),
  ]);
}

/** The read of the text that is written on the pick, where the text may be put in its place. */
function textRead(pick: TextPick): (Lookup & { node: Node }) | undefined {
  const use = directUse(pick);
  const lookup = use?.place === pick.node && !isExcused(pick.node) ? lookupOf(use.node) : undefined;
  if (!use || !lookup || keyOf(lookup) !== "text") return undefined;
  // A handler of what a block without text raises would no longer be reached.
  const caught = enclosing(pick.node, "attempt")?.handlers.map(textOf).join() ?? "";
  const isMissed = /(Attribute|Key)Error/.test(caught) && !/IndexError/.test(caught);
  return isMissed ? undefined : { ...lookup, node: use.node };
}

/** A whole test, `not in` included, and whether it holds where there is no text. */
function wholeTest(use: BlockUse): { node: Node; isNegated: boolean } {
  const { parent, start } = use.node;
  const isNotIn = parent?.kind === "not" && parent.start === start;
  return { node: isNotIn ? parent : use.node, isNegated: isNotIn || !holdsForText(use) };
}

const isCondition = ({ parent }: Node): boolean =>
  parent?.kind === "if" ||
  parent?.kind === "not" ||
  (parent?.kind === "binary" && isCondition(parent));

/** `texts = [...]` before the statement, which keeps the lines that read it short. */
function hoisted(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  const statement = statementBefore(read);
  const isServed = (pick: TextPick): boolean => {
    const use = directUse(pick);
    if (use?.does === "test") return isCondition(wholeTest(use).node);
    return textRead(pick)?.node.kind === "access" || isBehindTest(pick.node, read, false);
  };
  if (!statement || isShielded(read, statement) || !read.picks.every(isServed)) return undefined;

  const search = searchFor(read, first);
  const name = variableName("texts", statement, first.node);
  const needless = needlessChoice(read);
  const named = (pick: TextPick): Edit[] | undefined => {
    const use = directUse(pick);
    if (!use || isBehindTest(pick.node, read, false)) return [];
    if (use.does !== "test") return written(use.node, verbatim(`${name}[0]`));
    const { node, isNegated } = wholeTest(use);
    return written(node, isNegated ? not(verbatim(name)) : verbatim(name));
  };
  const value = search.over("[", search.text, "]");
  return allOrNone([
    [{ kind: "insert", side: "before", statement, code: [{ kind: "declaration", name, value }] }],
    ...(needless ? [written(needless, verbatim(`${name}[0]`))] : read.picks.map(named)),
  ]);
}

function inPlace(read: TextRead, pick: TextPick): Edit[] | undefined {
  const { node, content } = pick;
  const search = searchFor(read, pick);
  const use = directUse(pick);
  if (isBehindTest(node, read, false)) return [];
  if (use?.does === "test") {
    const any = phrase("any", search.over("(", search.test, ")", false));
    const test = wholeTest(use);
    return written(test.node, test.isNegated ? not(any) : any);
  }
  const text = textRead(pick);
  if (text?.node.kind === "access") return written(text.node, search.first(search.text));
  // What `getattr` reads type-checks on any block, and so it stays.
  if (text && search.isDict)
    return written(
      text.node,
      search.next(search.text, text.fallback ? source(text.fallback) : value(null)),
    );
  // A test or a cast of the block needs its type to stay the union of all blocks.
  const isPlain =
    !testsIn(read).length &&
    pick.uses.every(({ place }) => place.kind !== "wrapper") &&
    !enclosing(node, "attempt");
  const isStrict = pick.uses.every((one) => one.does !== "read" || one.node.kind !== "call");
  const isExpected = pick.uses.some(({ place }) => isExcused(place));
  if (isPlain && isStrict && !isExpected) return written(node, search.first(search.block));
  const same = verbatim(`${repeated(pick)}[0]`);
  return isPure(content) ? written(node, search.next(search.block, same)) : undefined;
}

function searchFor(read: TextRead, pick: TextPick) {
  const name = itemName(pick);
  const isKeyed = ({ place, node }: BlockUse): boolean =>
    (node.kind === "binary" && node.operator === "in" && node.right === place) ||
    /^(\[|\.get\()/.test(moduleOf(node).text.slice(place.end, node.end));
  const isDict = read.picks.some(({ uses }) => uses.some(isKeyed));
  const block = verbatim(name);
  const text = isDict ? phrase(name, "[", value("text"), "]") : verbatim(`${name}.text`);
  const [own] = testsIn(read);
  const usual = isDict
    ? phrase(value("text"), " in ", name)
    : own
      ? phrase(name, ".type == ", value("text"))
      : hasText(name, read);
  const test = (own && restated(own, name)) ?? usual;
  const over = (open: string, item: Code, close: string, filtered = true): Code => ({
    kind: "clauses",
    open,
    clauses: [
      item,
      phrase(`for ${name} in `, source(pick.content)),
      ...(filtered ? [phrase("if ", test)] : []),
    ],
    close,
  });
  return {
    isDict,
    block,
    text,
    test,
    over,
    first: (item: Code): Code => phrase(over("[", item, "]"), "[0]"),
    next: (item: Code, otherwise: Code): Code => ({
      kind: "clauses",
      open: "next(",
      clauses: [over("(", item, ")"), otherwise],
      close: ")",
      commas: true,
    }),
  };
}

/** Not `hasattr`: SDKs from before thinking read its block as one whose text is `None`. */
function hasText(name: string, { picks }: TextRead): Code {
  const text = phrase(`getattr(${name}, `, value("text"), ", None)");
  // A mock that stands for the thinking block has every attribute.
  return picks.some(({ index }) => index > 0)
    ? phrase("isinstance(", text, ", str)")
    : phrase(text, " is not None");
}

/** The user's own `isinstance` or `hasattr`, whose class would otherwise be an unused import. */
function restated({ node, place }: BlockUse, name: string): Code | undefined {
  if (node.kind !== "call" || enclosing(place, "template")) return undefined;
  const { text } = moduleOf(node);
  return verbatim(text.slice(node.start, place.start) + name + text.slice(place.end, node.end));
}
