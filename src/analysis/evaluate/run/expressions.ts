/** Works out expressions on a path. What is not in view comes to a symbolic value. */

import type {
  Access,
  Expression,
  List,
  Operator,
  Other,
  RecordForm,
} from "../../../languages/core/forms.js";
import { keyOf } from "../../../languages/core/tree.js";
import { numberOf } from "../../../util/number-of.js";
import { spendFuel } from "../../fuel.js";
import { dottedName } from "../../idioms.js";
import { bindingOf } from "../../names/bindings.js";
import { sharedBindingOf } from "../../names/namespaces.js";
import { textOf } from "../../names/program.js";
import { keyFor } from "../library/collections.js";
import { applyOperator, merged } from "../library/operators.js";
import {
  Match,
  Pattern,
  Symbolic,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  itemsIn,
} from "../values.js";
import { callMethod, closure, valueOfCall } from "./calls.js";
import { instanceOf, member, selfAt } from "./members.js";
import type { Scope } from "./scope.js";
import { perform } from "./statements.js";
import { declaredValue, read } from "./variables.js";

export function holds(test: Expression, scope: Scope): boolean {
  return scope.path.holds(valueOf(test, scope));
}

export function valueOf(node: Expression, scope: Scope): Value {
  spendFuel();
  switch (node.kind) {
    case "literal":
    case "pattern": {
      const value = node.kind === "literal" ? node.value : new Pattern(node.source, node.flags);
      scope.path.supposed.notices(value);
      return value;
    }
    case "template":
      return scope.path.attempt(
        "text",
        node.parts.map((part) => valueOf(part, scope)),
        (parts) => (parts.every(isConstant) ? parts.join("") : UNKNOWN),
      );
    case "wrapper":
      return valueOf(node.value, scope);
    case "not":
      return !holds(node.value, scope);
    case "conditional":
      return valueOf(holds(node.test, scope) ? node.whenTrue : node.whenFalse, scope);
    case "binary":
      return operate(node.operator, node.left, node.right, scope);
    case "list":
      return valuesOf(node.items, scope);
    case "record":
      return tableOf(node, scope);
    case "name":
      return node.parent ? read(node, scope) : new Symbolic(node.name);
    case "self":
      return selfAt(node, scope);
    case "access":
      return valueOfAccess(node, scope);
    case "call":
      return valueOfCall(node, scope);
    case "function":
      return closure(node, scope.path, { parent: scope, self: scope.self });
    case "class":
      return instanceOf(node, scope.path);
    case "other":
      return valueOfOther(node, scope);
  }
}

export function valuesOf(items: List["items"], scope: Scope): Value[] {
  const { path } = scope;
  return items.flatMap((item) => {
    if (item.kind !== "spread") return [valueOf(item, scope)];
    const whole = path.settle(valueOf(item.value, scope));
    return itemsIn(whole, path.semantics) ?? [path.input("each", [whole])];
  });
}

function valueOfAccess(node: Access, scope: Scope): Value {
  if (node.object.kind === "self" && node.parent && bindingOf(node)) return read(node, scope);
  const shared = node.parent && sharedBindingOf(node);
  if (shared) return declaredValue(shared, scope.path);
  const value = member(valueOf(node.object, scope), valueOf(node.key, scope), scope);
  // A setting such as `config.model` may be changed from anywhere.
  const isSetting =
    scope.path.supposed.isInput(keyOf(node) ?? "", value) && isOfOuterState(node.object);
  return isSetting ? new Symbolic(dottedName(node)) : value;
}

function isOfOuterState(node: Expression): boolean {
  const binding = node.parent && bindingOf(node);
  if (binding) return binding.field || binding.scope === binding.module.body;
  return node.kind === "wrapper"
    ? isOfOuterState(node.value)
    : node.kind === "access" && node.notation === "dot" && isOfOuterState(node.object);
}

function tableOf(record: RecordForm, scope: Scope): Table {
  const { path } = scope;
  // Entries are worked out later, from the variables as they are now.
  const now = { ...scope, variables: new Map(scope.variables) };
  let table = new Table();
  for (const entry of record.members) {
    const part = entry.kind === "spread" ? valueOf(entry.value, scope) : undefined;
    const key =
      entry.kind === "entry"
        ? (keyOf(entry) ?? keyFor(path.settle(valueOf(entry.key, scope))))
        : undefined;
    if (key !== undefined) {
      path.supposed.notices(key);
      const isEnum =
        entry.value.kind === "other" && !entry.value.children.length && !entry.value.means;
      const compute = (): Value => (isEnum ? `#${key}` : valueOf(entry.value, now));
      table.entries.set(key, () => path.shared(compute, "", compute));
    } else if (part instanceof Table) {
      table = merged([table, part]);
    } else if (part instanceof Symbolic) {
      if (!textOf(entry).includes("StringComparer."))
        table.more = (name) => member(part, name, scope);
    } else if (entry.kind === "entry") {
      table.more = (name) => path.input("entry", [name]);
    }
  }
  table.keywords = record.notation === "arguments";
  return table;
}

export function operate(
  operator: Operator,
  left: Expression,
  right: Expression,
  scope: Scope,
): Value {
  const { path } = scope;
  // Go's reader puts a package variable behind an empty `other`, since a build may set it.
  if (operator === "coalesce" && left.kind === "other" && !left.children.length && !left.means)
    return valueOf(right, scope);
  const first = valueOf(left, scope);
  if (operator === "coalesce") return path.equal(first, null) ? valueOf(right, scope) : first;
  if (operator === "and" || operator === "or")
    return path.holds(first) === (operator === "and") ? valueOf(right, scope) : first;

  const second = valueOf(right, scope);
  if (operator === "==" || operator === "!=")
    return path.equal(first, second) === (operator === "==");
  if (operator === "in") return callMethod(second, "includes", [first], scope);
  const list = path.settle(first);
  const added = path.settle(second);
  if ((operator === "+" || operator === "|") && Array.isArray(list) && added instanceof Symbolic)
    return [...list, path.input("each", [added])];
  const result = path.attempt(operator, [first, second], ([a, b]) =>
    applyOperator(operator, a, b, path.semantics),
  );
  if (result instanceof Match) path.lastMatch = result;
  return result;
}

const WRITES = new Set(["assignment", "declaration"]);

function valueOfOther(node: Other, scope: Scope): Value {
  const { children, means } = node;
  const writes = children
    .flatMap((child) => (child.kind === "other" ? child.children : [child]))
    .filter(({ kind }) => WRITES.has(kind));
  const stored = writes.map((write) => perform(write, scope));
  if (means) return valueOf(means, scope);
  if (stored.length) return stored[0];
  const parts = children.flatMap((child): Value[] =>
    child.kind === "name" || child.kind === "access" || child.kind === "call"
      ? [valueOf(child, scope)]
      : [],
  );
  return scope.path.input(`?${numberOf(node)}`, parts);
}
