/** Writes one of the user's expressions, or a condition, at another place in their code. */

import type { Code } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import {
  enclosing,
  isWithin,
  keyOf,
  literalValue,
  someBelow,
  unwrap,
} from "../languages/core/tree.js";
import { type Binding, bindingAt, bindingOf, bindingsIn } from "../analysis/names/bindings.js";
import type { Context } from "../analysis/context.js";
import { type Condition, ancestry, conditionsOf } from "../analysis/control.js";
import { type Placed, aliasedBy, identityOf, writesAt } from "../analysis/evaluate/identity.js";
import { lookupOn } from "../analysis/idioms.js";
import { keyFrom } from "../analysis/paths.js";
import { moduleOf } from "../analysis/names/program.js";
import { isPure } from "../analysis/purity.js";
import { consequences } from "../analysis/forward/route.js";
import { Declined } from "./assessment.js";
import { access, allOf, not, source, value, verbatim } from "../edits/code.js";
import { inSameFunction, inSameModule, isReference } from "./nodes.js";

const DEEPEST = 8;

/** The operators whose operands can be written anew one by one. */
const REBUILT_OPERATORS = new Set(["and", "or", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*"]);

/** Whether the name means the same variable, holding the same value, at the place. */
function meansTheSame(use: Expression, binding: Binding, place: Node): boolean {
  if (isWithin(use, place)) return true;
  if (
    use.kind === "name" &&
    !binding.field &&
    binding.definitions.length &&
    bindingAt(place, use.name) !== binding
  )
    return false;
  if (binding.field && enclosing(place, "class") !== enclosing(use, "class")) return false;
  if (use.kind === "name" && !binding.definitions.length)
    return bindingAt(place, use.name) === binding;

  const home = enclosing(place, "function");
  const declaredLater = binding.definitions.every(
    (definition) =>
      enclosing(definition, "function") === home &&
      definition.kind !== "import" &&
      !isHoisted(definition) &&
      definition.start > place.start,
  );
  if (declaredLater && !binding.field) return false;
  const lookup = lookupOn(use);
  const path = lookup ? [keyFrom(lookup.key)] : [];
  const [here, there] = [writesAt(binding, path, use), writesAt(binding, path, place)];
  if (binding.field && home !== enclosing(use, "function"))
    return !here.some(({ at }) => inSameFunction(at, use));
  return here.length === there.length && here.every((write) => there.includes(write));
}

function isHoisted({ parent }: Node): boolean {
  return parent?.kind === "declaration" && parent.value?.kind === "function";
}

function standsAt(node: Expression, place: Node): boolean {
  if (!inSameModule(node, place) || !isPure(node)) return false;
  return !someBelow(node, (part) => {
    if (part.kind === "self")
      return (
        !enclosing(place, "function") || enclosing(place, "class") !== enclosing(part, "class")
      );
    if (!isReference(part)) return false;
    const binding = bindingOf(part);
    return !!binding && !isWithin(binding.scope, node) && !meansTheSame(part, binding, place);
  });
}

/** A variable at the place that holds the same value: most often, the parameter it is passed as. */
function variableFor({ node, context }: Placed, place: Node): Code | undefined {
  const wanted = identityOf(node, context);
  const scopes = ancestry(place).filter(
    (scope) => scope.parent && (scope.kind === "function" || scope.kind === "block"),
  );
  for (const binding of scopes.flatMap(bindingsIn)) {
    const [only, ...more] = binding.definitions;
    if (
      !only ||
      more.length ||
      only.start > place.start ||
      bindingAt(place, binding.name) !== binding
    )
      continue;
    if (identityOf(binding.references[0] ?? (only as Expression), context) === wanted)
      return verbatim(binding.name);
  }
  return undefined;
}

export function express(placed: Placed, place: Node, depth = 0): Code | undefined {
  const { context } = placed;
  const node = unwrap(placed.node);
  // What a function reads on each call, such as the environment, may not be set yet at import.
  const runsEarlier = !!enclosing(node, "function") && !enclosing(place, "function");
  if (runsEarlier && node.kind !== "name" && node.kind !== "literal") return undefined;
  if (standsAt(placed.node, place)) return source(placed.node);
  if (node.kind === "literal") return value(node.value);
  if (depth > DEEPEST) return undefined;
  const part = (inner: Expression): Code | undefined =>
    express({ node: inner, context }, place, depth + 1);

  const alias = aliasedBy(node, context);
  const code = variableFor(placed, place) ?? (alias && express(alias, place, depth + 1));
  if (code) return code;
  const key = node.kind === "access" ? keyOf(node) : undefined;
  if (node.kind === "access" && key !== undefined && !bindingOf(node)) {
    const object = part(node.object);
    const optional = moduleOf(node).text.slice(node.object.end, node.key.start).includes("?");
    return object && !optional ? access(object, key, node.notation) : undefined;
  }
  if (node.kind === "not") {
    const inner = part(node.value);
    return inner && not(inner);
  }
  if (node.kind !== "binary" || !REBUILT_OPERATORS.has(node.operator)) return undefined;
  const [left, right] = [part(node.left), part(node.right)];
  return left && right && { kind: "binary", operator: node.operator, left, right };
}

/** The conditions that do not already hold wherever the place runs. */
function residual(conditions: Condition[], place: Node, context: Context): Condition[] {
  const key = ({ test, holds }: Condition): string => `${holds} ${identityOf(test, context)}`;
  const given = new Set(conditionsOf(place).flatMap(consequences).map(key));
  const unmet = (condition: Condition): Condition[] => {
    const node = unwrap(condition.test);
    if (condition.enforced || given.has(key({ ...condition, test: node }))) return [];
    if (node.kind === "not" && given.has(key({ test: node.value, holds: !condition.holds })))
      return [];
    given.add(key(condition));
    return [condition];
  };
  return conditions.flatMap(unmet);
}

/** `a != "x"` for `a == "x"`, and the reverse. */
function opposite(test: Expression, place: Node, context: Context): Code | undefined {
  if (test.kind !== "binary" || (test.operator !== "==" && test.operator !== "!="))
    return undefined;
  if (typeof literalValue(test.right) !== "string") return undefined;
  const [left, right] = [test.left, test.right].map((node) => express({ node, context }, place));
  return (
    left && right && { kind: "binary", operator: test.operator === "==" ? "!=" : "==", left, right }
  );
}

/** A test, at the place, that the conditions hold; `undefined` if they are sure to. */
export function expressConditions(
  conditions: Condition[],
  place: Node,
  context: Context,
): Code | undefined {
  return allOf(
    residual(conditions, place, context).map(({ test, holds }) => {
      const bare = test.kind === "wrapper" && !test.role ? test.value : test;
      const negated = !holds && bare.kind === "not";
      const code = express({ node: negated ? bare.value : bare, context }, place);
      if (!code)
        throw new Declined(
          "effort must be sent only when thinking is, and the condition for that cannot be repeated where effort is set",
        );
      return holds || negated ? code : (opposite(bare, place, context) ?? not(code));
    }),
  );
}
