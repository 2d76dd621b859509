/** Tells when two expressions, perhaps in different functions, must have the same value. */

import type { Expression, Node, Variable } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { numberOf } from "../../util/number-of.js";
import { visitReaching } from "../backward/reaching.js";
import { traceWritten } from "../backward/trace.js";
import type { Write } from "../backward/writes.js";
import { type Context, NOWHERE, cachedIn, framesOf, localIn, leaving, within } from "../context.js";
import { rootOf } from "../forward/variables.js";
import { isChanged } from "../names/overrides.js";
import { spendFuel } from "../fuel.js";
import { dottedName, lookupOf } from "../idioms.js";
import { type Binding, bindingOf } from "../names/bindings.js";
import { argumentFor, functionOf } from "../names/calls.js";
import type { KeyPath } from "../paths.js";

/** The writes that may decide `path` of a variable at a place. */
export function writesAt(binding: Binding, path: KeyPath, place: Node, context = NOWHERE): Write[] {
  const writes: Write[] = [];
  visitReaching(binding, path, place, context, (write) => {
    if (write.path.length > path.length) return false;
    writes.push(write);
    return (
      write.kind === "define" ||
      (write.kind === "set" && write.path.every((key) => typeof key === "string"))
    );
  });
  return writes;
}

export interface Placed {
  node: Expression;
  context: Context;
}

/** The expression that this one is only another name for: a local's value, a parameter's argument. */
export function aliasedBy(expression: Expression, context: Context): Placed | undefined {
  const root = context.wary ? rootOf(expression)?.binding : undefined;
  if (root?.definitions.length && isChanged(root)) return undefined;
  const alias = aliasIn(unwrap(expression), framesOf(context));
  return alias && { node: alias.node, context: within(context, alias.context) };
}

const aliasIn = cachedIn(findAlias, () => undefined);

function findAlias(node: Expression, context: Context): Placed | undefined {
  const binding = bindingOf(node);
  if (!binding) {
    const lookup = lookupOf(node);
    const key = lookup && keyOf(lookup);
    return lookup && key !== undefined && !lookup.fallback
      ? soleWritten(lookup.object, [key], context)
      : undefined;
  }
  const [only, ...more] = binding.field ? [] : writesAt(binding, [], node);
  if (only?.kind !== "define" || more.length) return undefined;
  if (only.node.kind === "assignment") return { node: only.node.value, context };
  if (!isPlainVariable(only.node)) return undefined;
  const whole = wholeValueOf(only.node, context);
  return whole && only.node.path ? soleWritten(whole.node, only.node.path, whole.context) : whole;
}

function soleWritten(object: Expression, path: KeyPath, context: Context): Placed | undefined {
  const [only, ...more] = traceWritten(object, path, localIn(context));
  const sole = only?.state === "value" && !more.length;
  return sole ? { node: only.node as Expression, context: framesOf(only.context) } : undefined;
}

/** What a variable is given, before any destructuring. */
function wholeValueOf({ parent }: Variable, context: Context): Placed | undefined {
  if (parent?.kind === "declaration") return parent.value && { node: parent.value, context };
  if (parent?.kind !== "parameter") return undefined;
  const frame = context.frames.get(functionOf(parent));
  const given = frame && argumentFor(parent, frame.call);
  if (!frame || typeof given !== "object") return undefined;
  const caller = leaving(context, frame);
  return given.key === undefined
    ? { node: given.value, context: caller }
    : soleWritten(given.value, [given.key], caller);
}

/** A string that is equal for two expressions only if their values are. */
export function identityOf(expression: Expression, context: Context): string {
  return identityIn(unwrap(expression), framesOf(context));
}

const identityIn = cachedIn(findIdentity, (node: Expression) => `#${numberOf(node)}`);

function findIdentity(node: Expression, context: Context): string {
  spendFuel();
  const unique = `#${numberOf(node)}`;
  const of = (part: Expression): string => identityOf(part, context);
  const alias = aliasedBy(node, context);
  if (alias) return identityOf(alias.node, alias.context);

  const binding = bindingOf(node);
  if (binding) return bindingIdentity(binding, node, context);
  const lookup = lookupOf(node);
  if (lookup && !lookup.fallback) {
    const key = keyOf(lookup);
    const owner = bindingOf(unwrap(lookup.object));
    const changes =
      owner && key !== undefined
        ? writesAt(owner, [key], node, localIn(context)).filter(
            ({ path, values }) => path.length && values.length,
          )
        : [];
    return `${of(lookup.object)}.${key ?? `[${of(lookup.key)}]`}${versionOf(changes)}`;
  }
  switch (node.kind) {
    case "literal":
      // Two flags that happen to agree are still two flags.
      return typeof node.value === "boolean" ? unique : (JSON.stringify(node.value) ?? "undefined");
    case "not":
      return `!${of(node.value)}`;
    case "binary":
      return `(${of(node.left)} ${node.operator} ${of(node.right)})`;
    case "template":
      return `\`${node.parts.map(of).join(",")}\``;
    case "call":
      // Finding out more would mean reading other files, and the same text twice is rarely impure.
      if (/(^|\.)(random|now|next|pop|shift|choice|read\w*|input)$/.test(dottedName(node.callee)))
        return unique;
      return `${of(node.callee)}(${node.args.map((argument) => (argument.kind === "spread" ? unique : of(argument))).join(",")})`;
    default:
      return unique;
  }
}

function bindingIdentity(binding: Binding, use: Expression, context: Context): string {
  const writes = binding.field ? [] : writesAt(binding, [], use);
  const variable = writes.length === 1 ? writes[0]?.node : undefined;
  if (variable && isPlainVariable(variable) && variable.path) {
    const whole = wholeValueOf(variable, context);
    if (whole) return [identityOf(whole.node, whole.context), ...variable.path].join(".");
  }
  const owner = binding.field ? `self.${binding.name}` : `$${numberOf(binding)}`;
  return owner + versionOf(writes);
}

/** Tells apart the values that one variable has after different writes. */
function versionOf(writes: Write[]): string {
  return writes.map(({ node }) => `@${numberOf(node)}`).join("");
}

/** A variable that is neither the rest of a pattern nor given a default by it. */
function isPlainVariable(node: Node): node is Variable {
  return node.kind === "variable" && !node.without && !node.fallback;
}
