/** Names and declares the variables that an edit needs. */

import type { Code } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin, someBelow } from "../languages/core/tree.js";
import { bindingAt } from "../analysis/names/bindings.js";
import { runsWithItsStatement, statementOf } from "../analysis/control.js";
import { memo } from "../util/memo.js";
import { Declined } from "./assessment.js";
import type { Draft } from "./attachment.js";
import { source, verbatim } from "../edits/code.js";
import { scopeAround } from "./nodes.js";
import { isWrittenIn, writesLogic } from "./traits.js";

const claimsIn = memo((_block: Node) => new Map<string, Node>());

/** A name that nothing in the function around the place uses. */
export function freeName(wanted: string[], place: Node): string {
  const scope = scopeAround(place);
  const isUsed = (name: string): boolean =>
    !!bindingAt(place, name) ||
    someBelow(
      scope,
      (node) => (node.kind === "name" || node.kind === "variable") && node.name === name,
    );
  const snake = isWrittenIn(place, "python");
  const names = wanted.map((name) =>
    snake ? name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : name,
  );
  const free = names.find((name) => !isUsed(name));
  if (!free) throw new Declined(`a new variable is needed, and the name ${names[0]} is taken`);
  // The edit of another site may declare the same name in this block.
  const claims = claimsIn(statementOf(place).parent ?? scope);
  const isTaken = (name: string): boolean => (claims.get(name) ?? place) !== place || isUsed(name);
  let name = free;
  for (let count = 2; isTaken(name); count++) name = `${free}${count}`;
  claims.set(name, place);
  return name;
}

/** Evaluates the expression once, into a new variable before its statement. */
export function hoist(node: Expression, names: string[], draft: Draft): Code {
  const statement = statementOf(node);
  const standalone =
    statement.parent?.kind === "block" && !(statement.kind === "return" && statement.implicit);
  if (!standalone || !runsWithItsStatement(node) || !writesLogic(node)) {
    throw new Declined(
      "a value would have to be computed twice; put it in a variable and run again",
    );
  }
  const name = freeName(names, node);
  draft.edits.push(
    {
      kind: "insert",
      side: "before",
      statement,
      code: [{ kind: "declaration", name, value: source(node) }],
    },
    { kind: "replace", node, code: verbatim(name) },
  );
  return verbatim(name);
}

/** Whether a name declared just before the statement of `from` is in scope at the place. */
export function follows(place: Node, from: Node): boolean {
  const statement = statementOf(from);
  return !!statement.parent && isWithin(place, statement.parent) && place.start >= statement.start;
}
