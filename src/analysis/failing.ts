/** Whether code fails on what it finds. */

import type { Expression, Node } from "../languages/core/forms.js";
import { wrapped } from "../languages/core/tree.js";
import { ancestry, statementOf } from "./control.js";
import { lookupOf } from "./idioms.js";
import { moduleOf, textOf } from "./names/program.js";

export const isAsserted = (test: Node): boolean => /^assert\b/.test(textOf(statementOf(test)));

/** Whether it is asserted, or an arm of the `if` that it helps to decide throws. */
export function decidesThrow(test: Node): boolean {
  const statement = statementOf(test);
  if (isAsserted(test)) return true;
  if (statement.kind !== "if" || !ancestry(test).includes(statement.test)) return false;
  return [statement.whenTrue, statement.whenFalse].some((arm) =>
    arm?.statements.some((one) => one.kind === "jump" && one.leaves === "function"),
  );
}

/** Whether a member of the value is read, with no allowance for its being missing. */
export function isDereferenced(value: Expression): boolean {
  const { parent, end } = wrapped(value);
  const { text, language } = moduleOf(value);
  const isOptional = /^(\?|&\.)/.test(text.slice(end, end + 2));
  // Go reads a zero value's members, and PHP only warns.
  const throws = !language.fieldsStartAtZero && language.name !== "php";
  const isRead = parent?.kind === "access" ? parent.object === wrapped(value) : text[end] === "[";
  return isRead && !isOptional && throws;
}

/** `a.b ?? c`, `a.get("b", c)` and the like. */
export function hasFallback(read: Node): boolean {
  const { parent } = read;
  const isLeft = parent?.kind === "binary" && parent.left === read;
  const yields = isLeft && /^(or|coalesce)$/.test(parent.operator);
  return (
    !!lookupOf(read)?.fallback ||
    (yields && (read.kind === "call" || !moduleOf(read).language.semantics?.missingThrows))
  );
}
