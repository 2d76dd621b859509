/** Finds declarations by name alone, where neither an import nor a type leads to them. */

import { basename, dirname } from "node:path";
import type { Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { escapePattern } from "../../../util/escape-pattern.js";
import { groupBy } from "../../../util/group-by.js";
import { memo, memoByText } from "../../../util/memo.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../names/bindings.js";
import { programOf } from "../../names/program.js";
import { standardFunction } from "../library/functions.js";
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
  const keyword = String.raw`\b(def|func|function|get|class|module|record|enum|const|var)\b[^\n={]*\b${word}(?!\w)`;
  const member = String.raw`^[ \t]*([\w<>[\],?]+ +)*${word} *(=[^=]|\r?$|\{|\([^;\n]*\)[^;\n(]*(\{|=>)|\([^;\n]*\)\s+\{)`;
  return new RegExp(`${keyword}|${member}`, "m");
}

const declarationsNear = memo((near: Module) =>
  memoByText((name): Binding[] => {
    const own = declarationsIn(near).get(name);
    const others = own ? [] : programOf(near.body).mentioning(name, near, declaring(name));
    return own ?? (others ?? []).flatMap((module) => declarationsIn(module).get(name) ?? []);
  }),
);

/** The only one, or else the only one in a folder that is expected. */
function sole(found: Binding[], isExpected: (folder: string) => boolean): Binding | undefined {
  const [only, another] =
    found.length > 1 ? found.filter(({ module }) => isExpected(dirname(module.path))) : found;
  return another ? undefined : only;
}

function kindOf({ definitions: [first] }: Binding): Node["kind"] | undefined {
  return first && valueOfDefinition(first)?.kind;
}

/** What a name that its file does not declare means, in a language that shares names between files. */
export function declaredElsewhere(
  written: string,
  near: Module,
  { supposed }: Path,
): Binding | undefined {
  const name = written.replace(/^.*\\|\(\)$/g, "");
  const isType = /^[A-Z][a-z]/.test(name);
  if (standardFunction(name) || (isType && !supposed.isWorthFinding(name))) return undefined;
  const found = declarationsNear(near)(name).filter(
    (one) => !one.field || kindOf(one) === "class" || kindOf(one) === "function",
  );
  return sole(found, (folder) => folder === dirname(near.path));
}

/** The method, getter or package member that `owner.name` is, if the project has just one. */
export function memberElsewhere(
  name: string,
  owner: string,
  near: Module,
  { supposed }: Path,
): Binding | undefined {
  const hasPackages = !near.language.resolveImport;
  // A plain word is too likely to mean something else on another object.
  if (!/[a-z](_[a-z]|[A-Z])|[A-Z]_[A-Z]/.test(name) || !supposed.isWorthFinding(name))
    return undefined;
  const found = declarationsNear(near)(name).filter((one) =>
    one.field
      ? kindOf(one) === "function" || (hasPackages && kindOf(one) === "class")
      : hasPackages && (kindOf(one) === "function" || basename(dirname(one.module.path)) === owner),
  );
  return sole(found, (folder) => basename(folder) === owner);
}
