/** Finds a method by its name alone, for an object whose class is not known. */

import type { Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { escapePattern } from "../../../util/escape-pattern.js";
import { groupBy } from "../../../util/group-by.js";
import { memo, memoByText } from "../../../util/memo.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../names/bindings.js";
import { programOf } from "../../names/program.js";
import type { Path } from "./path.js";

const declarationsIn = memo((module: Module) => {
  const collect = (node: Node): Binding[] => {
    if (node.kind === "block") return node.statements.flatMap(collect);
    if (node.kind !== "declaration") return [];
    const own = node.variables.flatMap((variable) => bindingOf(variable) ?? []);
    return node.value?.kind === "class" ? [...own, ...node.value.members.flatMap(collect)] : own;
  };
  return groupBy([...new Set(collect(module.body))], ({ name }) => name);
});

/** Only files that seem to declare the name are read. */
function declaring(name: string): RegExp {
  const word = escapePattern(name);
  const keyword = String.raw`\b(def|func|function|get)\b[^\n={]*\b${word}(?!\w)`;
  const member = String.raw`^[ \t]*([\w<>[\],?]+ +)*${word} *(=>|\([^;\n]*\)[^;\n(]*\s*(\{|=>))`;
  return new RegExp(`${keyword}|${member}`, "m");
}

/** Only a name with one declaration is of use, and the pattern seldom errs twice. */
const MOST_FILES = 2;

const declarationsNear = memo((near: Module) =>
  memoByText((name): Binding[] => {
    const own = declarationsIn(near).get(name);
    const others = own
      ? []
      : programOf(near.body).mentioning(name, near, declaring(name), MOST_FILES);
    return own ?? (others ?? []).flatMap((module) => declarationsIn(module).get(name) ?? []);
  }),
);

/** The project's one function of that name. A plain word is too likely to mean something else. */
export function methodNamed(name: string, near: Module, { supposed }: Path): Binding | undefined {
  if (!/[a-z](_[a-z]|[A-Z])/.test(name) || !supposed.isWorthFinding(name)) return undefined;
  const [only, another] = declarationsNear(near)(name).filter(
    ({ definitions: [first] }) => first && valueOfDefinition(first)?.kind === "function",
  );
  return another ? undefined : only;
}
