/** What a test looks at, through the variables, tables and helpers that it uses. */

import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { isWithin, unwrap, walk } from "../../languages/core/tree.js";
import { type Context, cachedIn, entering } from "../context.js";
import { conditionsOf } from "../control.js";
import { spendFuel, withinSteps } from "../fuel.js";
import { convertedValue, dottedName } from "../idioms.js";
import { bindingOf, soleValueOf, valueStoredBy } from "../names/bindings.js";
import { targetIn } from "../names/calls.js";
import { resolveImport } from "../names/imports.js";
import { programOf } from "../names/program.js";
import { type Placed, aliasedBy, identityOf, writesAt } from "./identity.js";

const STEPS_PER_TEST = 900;

/** The values that a name may have been given, and the tests that chose among them. */
function originsOf(use: Expression, context: Context): Placed[] {
  const getter = soleValueOf(use);
  if (getter?.kind === "function") return [{ node: getter, context }];
  const alias = aliasedBy(use, context);
  const own = bindingOf(use);
  const [first] = own?.definitions ?? [];
  const imported = first?.kind === "import" ? resolveImport(first) : undefined;
  const binding = imported?.kind === "binding" ? imported.binding : own;
  if (alias) return [alias];
  if (!binding) return [];
  return writesAt(binding, [], use).flatMap(({ at }) => {
    const value = valueStoredBy(at);
    const chosen = at.kind === "assignment" ? conditionsOf(at).map(({ test }) => test) : [];
    return value && value.kind !== "function" && value.kind !== "class"
      ? [value, ...chosen].map((node) => ({ node, context }))
      : [];
  });
}

/** A test of what a service answers is no test of what it was asked. */
const isAnswered = (call: Call): boolean =>
  programOf(call).externals.answers.test(dottedName(call.callee));

/** The names and literals that decide the test, nearest first, as far as a bounded look finds. */
export const inputsOf = cachedIn(
  (test: Expression, context): Placed[] => {
    const inputs: Placed[] = [];
    const answered: Node[] = [];
    const queue = new Map<Node, Context>([[test, context]]);
    const add = (node: Node, within: Context): void => {
      if (!queue.has(node)) queue.set(node, within);
    };
    withinSteps(STEPS_PER_TEST, () => {
      for (const [root, within] of queue) {
        walk(root, (node) => {
          spendFuel();
          if (node.kind === "call" && isAnswered(node)) answered.push(node);
          if (answered.some((call) => isWithin(node, call))) return;
          if (node.kind === "literal" || node.kind === "name" || node.kind === "access")
            inputs.push({ node, context: within });
          if (node.kind === "name" || node.kind === "access") {
            for (const origin of originsOf(node, within)) add(origin.node, origin.context);
          }
          const callee = node.kind === "call" ? targetIn(node, within) : undefined;
          if (node.kind === "call" && callee?.kind === "function")
            add(callee.body, entering(within, callee, node));
        });
      }
    });
    return inputs;
  },
  () => [],
);

const identitiesIn = cachedIn(
  (test: Expression, context) =>
    new Set(
      inputsOf(test, context).flatMap(({ node, context: own }) =>
        node.kind === "literal" ? [] : identityOf(node, own),
      ),
    ),
  () => new Set<string>(),
);

/** Whether the test looks at a value with one of these identities. */
export function looksAt(
  test: Expression,
  identities: Pick<Set<string>, "keys">,
  context: Context,
): boolean {
  const inputs = identitiesIn(test, context);
  return [...identities.keys()].some((identity) => inputs.has(identity));
}

/** A field has the identity of what it is set from too, and a conversion that of its argument. */
export function identitiesOf(subjects: Placed[]): string[] {
  return subjects.flatMap(({ node, context }) => {
    const bare = unwrap(node);
    const given = bare.kind === "call" ? convertedValue(bare) : soleValueOf(bare);
    return [node, ...(given ? [given] : [])].map((one) => identityOf(one, context));
  });
}

/** Whether the test looks at one of the subjects. */
export function dependsOn(test: Expression, subjects: Placed[], context: Context): boolean {
  return looksAt(test, new Set(identitiesOf(subjects)), context);
}
