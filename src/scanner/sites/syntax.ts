import { statementOf } from "../../analysis/control.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";

const isConflicted = memo(({ text }: Module): boolean => /^(<{7}|>{7}) /m.test(text));

/** Why the code at this place cannot be trusted to be what it seems, if it cannot. */
export function syntaxFaultAt(node: Node): string | undefined {
  const module = moduleOf(node);
  if (isConflicted(module)) return "the file has merge conflict markers";
  const around = module.language.noisyErrors ? undefined : enclosing(node, "function");
  const { start, end } = around ?? statementOf(node);
  const broken = module.errors.some((error) => error.start <= end && error.end >= start);
  return broken ? "the code near it could not be parsed" : undefined;
}
