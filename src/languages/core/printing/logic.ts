/** Conditionals and `and`/`or` chains, laid out as Prettier and Black do. */

import { type Doc, group, ifBroken, indent, line, softline } from "./doc.js";
import type { Grammar } from "./grammar.js";
import type { Style } from "./style.js";

export function conditionalDoc(
  [test = "", yes = "", no = ""]: Doc[],
  grammar: Grammar,
  style: Style,
): Doc {
  if (grammar.conditional === "if-else") return group([yes, line, "if ", test, line, "else ", no]);
  const by = branchIndent(style);
  return group([test, indent([line, "? ", indent(yes, by), line, ": ", indent(no, by)])]);
}

/** How much further in than its `?` or `:` a branch goes on. */
export function branchIndent({ indentUnit }: Style): string {
  return indentUnit === "\t" ? "\t" : "  ";
}

export function logicalDoc(left: Doc, operator: string, right: Doc, grammar: Grammar): Doc {
  const [before, after] = grammar.blocks === "indent" ? [line, " "] : [" ", line];
  return group([left, before, operator, after, right]);
}

export function parenthesizedIfBroken(doc: Doc): Doc {
  return group([ifBroken("("), indent([softline, doc]), softline, ifBroken(")")]);
}

/** What follows `=` or `:`, on a line of its own unless all of it fits. */
export function hanging(doc: Doc): Doc {
  return group(indent([line, doc]));
}
