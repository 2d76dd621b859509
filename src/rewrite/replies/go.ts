/** The first text block in Go: a loop finds its index, which stays 0 for a reply without text. */

import { moduleOf, textOf } from "../../analysis/names/program.js";
import { verbatim } from "../../edits/code.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import { lineEndingOf } from "../../util/lines.js";
import {
  type TextRead,
  isShielded,
  replace,
  statementBefore,
  testsIn,
  variableName,
} from "./read.js";

export function inGo(read: TextRead): Edit[] | undefined {
  const [first] = read.picks;
  const statement = statementBefore(read);
  const test = testOfBlock(read);
  const keys = read.picks.flatMap(({ node }) => (node.kind === "access" ? [node.key] : []));
  if (!statement || !test || isShielded(read, statement) || keys.length < read.picks.length) return;

  const { body, text } = moduleOf(statement);
  const name = variableName("textIndex", statement, first.node);
  const lines = [
    `${name} := 0`,
    `for i, block := range ${textOf(first.content)} {`,
    `\tif ${test} {`,
    `\t\t${name} = i`,
    "\t\tbreak",
    "\t}",
    "}",
  ];
  const { start } = statement;
  const indentation = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const next = lineEndingOf(text) + indentation;
  return [
    { kind: "splice", node: body, from: start, to: start, text: lines.join(next) + next },
    ...keys.map((key) => replace(key, verbatim(name))),
  ];
}

function testOfBlock(read: TextRead): string | undefined {
  const uses = read.picks.flatMap((pick) => pick.uses);
  if (read.form === "converse") {
    const asserted = (node: Node): string | undefined =>
      /\.\(\*\w+\.ContentBlockMemberText\)/.exec(textOf(node))?.[0];
    const [assertion] = uses.flatMap(({ place }) => asserted(place) ?? []);
    return assertion && `_, ok := block${assertion}; ok`;
  }
  // A stand-in or the project's own struct may have no type, and the latter's text may be a pointer.
  const reads = uses.filter(({ does }) => does === "read");
  const isString = ({ node }: { node: Node }): boolean =>
    textOf(node).endsWith(".Text") && !textOf(node.parent ?? node).startsWith("*");
  if (!testsIn(read).length && reads.every(isString)) return 'block.Text != ""';
  return read.form === "sdk" || testsIn(read).length ? 'block.Type == "text"' : undefined;
}
