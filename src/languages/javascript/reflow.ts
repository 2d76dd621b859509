/** Keeps an edited statement as Prettier would have it, if it was so before. */

import type { Options } from "prettier";
import { countWhile } from "../../util/count-while.js";
import { groupBy } from "../../util/group-by.js";
import type { Splice } from "../core/edits.js";
import type { Node, Span } from "../core/forms.js";
import type { Module } from "../core/language.js";
import { sourceTextOf } from "../core/printing/source-text.js";
import { applySplices, inOrder, insertion } from "../core/printing/splices.js";
import { walk } from "../core/tree.js";
import { prettify } from "./prettier.js";

const LINE_DIRECTIVE = /@ts-(expect-error|ignore)|lint-disable-next-line|biome-ignore/;

const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export function reflow(module: Module, splices: Splice[], options: Options): Splice[] {
  const source = sourceTextOf(module);
  const statements: Node[] = [];
  walk(module.body, (node) => {
    const isStatement = node.parent?.kind === "block" && !node.parent.bare;
    if (!isStatement || (node.kind === "return" && node.implicit)) return;
    if (source.startsLine(node.start) && source.endOfLineAfter(node.end) !== undefined)
      statements.push(node);
  });
  const isInside = (statement: Span, splice: Splice): boolean =>
    holds(statement, splice) && splice.start < statement.end && splice.end > statement.start;
  statements.sort((a, b) => a.start - b.start);
  const isListed = new Set(statements);
  /** The statements that hold the splice, innermost first. */
  const around = (splice: Splice): Node[] => {
    const found: Node[] = [];
    const last = countWhile(statements, ({ start }) => start <= splice.start) - 1;
    for (let node = statements[last]; node; node = node.parent)
      if (isListed.has(node) && isInside(node, splice)) found.push(node);
    return found;
  };
  const innermost = new Set(splices.map((splice) => around(splice)[0]));
  const groups = groupBy(splices, (splice) => around(splice).findLast((one) => innermost.has(one)));

  return inOrder(
    [...groups].flatMap(([statement, own]) => {
      if (!statement) return own;
      const { start } = statement;
      const before = source.of(statement);
      const after = applySplices(
        before,
        own.map((one) => ({ ...one, start: one.start - start, end: one.end - start })),
      );
      const layOut = (text: string) => laidOut(text, source.indentationAt(start), options);
      const wanted = layOut(after);
      if (wanted === undefined || wanted === after || layOut(before) !== before) return own;
      const above = source.commentsIn(source.tokenBefore(start), start);
      if (above.some((comment) => source.of(comment).includes("prettier-ignore"))) return own;
      // A directive covers one line, so the code that it is about must stay on that line.
      const directive = above.find((comment) => LINE_DIRECTIVE.test(source.of(comment)));
      if (!directive || wanted.split("\n", 1)[0] === after.split("\n", 1)[0])
        return [difference(before, wanted, start)];
      const lineEnding = options.endOfLine === "crlf" ? "\r\n" : "\n";
      const pragma = `// prettier-ignore${lineEnding}${source.indentationAt(start)}`;
      return [insertion(directive.start, pragma), ...own];
    }),
  );
}

/** A statement's layout depends only on its depth, so empty blocks stand in for what is around it. */
function laidOut(statement: string, indentation: string, options: Options): string | undefined {
  const depth = indentation.length / (options.useTabs ? 1 : (options.tabWidth ?? 2));
  if (!Number.isInteger(depth)) return undefined;
  const text = prettify(
    `${"{\n".repeat(depth)}${indentation}${statement}\n${"}\n".repeat(depth)}`,
    options,
  );
  return text
    ?.split("\n")
    .slice(depth, -depth - 1)
    .join("\n")
    .trim();
}

function difference(before: string, after: string, offset: number): Splice {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    start: offset + head,
    end: offset + before.length - tail,
    text: after.slice(head, after.length - tail),
  };
}
