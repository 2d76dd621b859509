/** Tells which client library a call belongs to. */

import type { Dialect } from "../dialects/dialect.js";
import { dialectsFor } from "../dialects/index.js";
import type { Call, Expression } from "../languages/core/forms.js";
import { unwrap } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { NOWHERE } from "../analysis/context.js";
import { dottedName, plainArguments } from "../analysis/idioms.js";
import { importBehind, originOf } from "../analysis/names/imports.js";
import { moduleOf } from "../analysis/names/program.js";
import { traceStrictly } from "../analysis/backward/trace.js";

interface Callee {
  name: string;
  /** The module that its first name is imported from. */
  from?: string;
}

/** The names that an expression goes by, through aliases and renamed imports. */
function namesOf(expression: Expression): Callee[] {
  const traced = traceStrictly(expression, [], NOWHERE).flatMap(
    ({ state, node, rest }): Callee[] => {
      const keys = rest.filter((key) => typeof key === "string");
      if (state !== "unknown") return [];
      if (node.kind !== "import") return [{ name: [dottedName(node), ...keys].join(".") }];
      return [{ name: [node.imported, ...keys].join("."), from: originOf(node) }];
    },
  );
  return [{ name: dottedName(expression), from: importBehind(expression)?.module }, ...traced];
}

function isReference(expression: Expression): boolean {
  const { kind } = unwrap(expression);
  return kind === "name" || kind === "access";
}

/** A function handed over with its arguments, as to `retry`, is the real callee. */
const calleesOf = memo((call: Call): Callee[] => {
  // What `partial` is given are only defaults.
  const defers = /partial/.test(dottedName(call.callee));
  const handed = (defers ? [] : plainArguments(call)).slice(0, -1).filter(isReference);
  return [call.callee, ...handed].flatMap(namesOf);
});

export function receives({ receivers, importedFrom }: Dialect, call: Call): boolean {
  return calleesOf(call).some(
    ({ name, from }) => receivers?.test(name) && (!importedFrom || importedFrom.test(from ?? "")),
  );
}

export const isClientCall = memo((call: Call): boolean =>
  dialectsFor(moduleOf(call).language.name).some((dialect) => receives(dialect, call)),
);

/** A call that shows or measures a value, and cares nothing for its keys. */
export function isBystander(call: Call): boolean {
  return /(^|[._])(console|log|logs|logger|logging|debug|trace|warn|print|pprint|puts|echo|repr|len|keys|inspect|typeof|isinstance|bool|Boolean)\b|[a-z]Log(ger)?\b|(^|\.)_?log[A-Z_]/.test(
    dottedName(call.callee),
  );
}
