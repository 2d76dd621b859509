/** The defaults that a command line or a settings reader gives to a value which is out of view. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { dottedName } from "../../analysis/idioms.js";
import { parameterName } from "../../analysis/names/calls.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { keyOf, literalValue, walk } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";

/** A call's arguments, with the values of its keywords. */
export function valuesGiven({ args }: Call): Expression[] {
  return args.flatMap((argument) => {
    if (argument.kind === "record") return argument.members.map(({ value }) => value);
    return argument.kind === "spread" ? [] : [argument];
  });
}

/** Each option that the module declares, by its long name, with what may be its default. */
const optionsIn = memo(({ body }: Module) => {
  const options: { name: string; values: Expression[] }[] = [];
  walk(body, (node) => {
    if (node.kind === "entry" && keyOf(node) === "default") {
      const owner = node.parent?.parent;
      const name = owner?.kind === "entry" ? keyOf(owner) : undefined;
      if (name) options.push({ name, values: [node.value] });
    }
    if (node.kind !== "call" || !/argument|option|flag/i.test(dottedName(node.callee))) return;
    const values = valuesGiven(node);
    for (const text of values.map(literalValue)) {
      const name = typeof text === "string" && /^(?:-\w,? )?-*([\w-]+)/.exec(text)?.[1];
      if (name) options.push({ name, values });
    }
  });
  return options;
});

const nameOf = (node: Node): string | undefined =>
  node.kind === "parameter" ? parameterName(node) : undefined;

export function optionDefaults({ node, rest }: Source): Source[] {
  const wanted = rest.at(-1) ?? nameOf(node);
  return (wanted ? optionsIn(moduleOf(node)) : [])
    .filter(({ name }) => isSameKey(name, wanted))
    .flatMap(({ values }) => values.flatMap((value) => trace(value, [], NOWHERE)));
}
