/** The members of objects: of records, of the project's classes, and of what is not in view. */

import type { ClassForm, Declaration, FunctionForm, Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { enclosing, unwrap } from "../../../languages/core/tree.js";
import { memoByText } from "../../../util/memo.js";
import { spendFuel } from "../../fuel.js";
import { dottedName, isReceiver } from "../../idioms.js";
import {
  type Binding,
  bindingOf,
  fieldOf,
  topLevelBinding,
  valueOfDefinition,
} from "../../names/bindings.js";
import { moduleOf } from "../../names/program.js";
import { flagsNamed, memberOf } from "../library/methods.js";
import { Results, Symbolic, Table, UNKNOWN, type Value, isConstant } from "../values.js";
import { methodNamed } from "./by-name.js";
import { callMethod, closure, giveArguments, keywordsIn } from "./calls.js";
import { valueOf } from "./expressions.js";
import type { Path } from "./path.js";
import { valueAfter } from "./replay.js";
import { type Owner, type Scope, newScope, ownerOf } from "./scope.js";
import { declaredValue, functionsIn } from "./variables.js";

export function selfAt(node: Node, { self, path }: Scope): Value {
  const owner = enclosing(node, "class");
  return self ?? (owner ? instanceOf(owner, path) : new Symbolic("self"));
}

export function member(given: Value, written: Value, scope: Scope): Value {
  const { path } = scope;
  const key = path.settle(written);
  const object = given instanceof Results ? given.values[0] : given;
  const known = object instanceof Symbolic ? path.settle(object) : object;
  if (key instanceof Symbolic) {
    const { text, blind } = path.derive("at", [known, key]);
    return new Symbolic(text, undefined, blind);
  }
  const found = known instanceof Symbolic ? UNKNOWN : memberOf(known, key, path);
  if (found !== UNKNOWN) return found;
  if (typeof key === "string" && object instanceof Symbolic)
    return memberOfInput(object, key, scope);
  if (typeof key === "string") return (args) => callMethod(known, key, args, scope);
  // An item of a list that is not in view is an input of its own, and a part of a text is not.
  const isItem =
    known instanceof Symbolic && known.inputs[0] === known.text && typeof key === "number";
  return isItem
    ? new Symbolic(`${known.text}[${key}]`, undefined, known.blind)
    : path.derive("at", [known, key]);
}

/** Go declares a type's methods at the top level, with the receiver as their first variable. */
export function methodDeclaredApart(
  name: string,
  { owner, path }: Scope,
): FunctionForm | undefined {
  const module = moduleAt(owner);
  const found = module && (topLevelBinding(module, name) ?? methodNamed(name, module, path));
  return (found ? functionsIn(found) : []).find(({ body }) =>
    body.statements.some((one) => one.kind === "declaration" && one.value && isReceiver(one.value)),
  );
}

/** A function that a reader invents is in no module. */
function moduleAt(owner: Owner): Module | undefined {
  return owner.kind === "block" || owner.parent ? moduleOf(owner) : undefined;
}

function memberOfInput(object: Symbolic, key: string, scope: Scope): Value {
  const { path, owner } = scope;
  const text = `${object.text}.${key}`;
  if (path.stored.has(text)) return path.stored.get(text);
  const method = methodDeclaredApart(key, scope);
  if (method) return closure(method, path, { self: object });
  const module = moduleAt(owner);
  const found = module && methodNamed(key, module, path);
  if (found?.field) return declaredValue(found, path);
  const isPart = object.inputs[0] !== object.text || /^(length|Length)$/.test(key);
  return (
    flagsNamed(text) ??
    new Symbolic(text, isPart ? object.inputs : undefined, object.blind, { value: object, key })
  );
}

/** An instance made with these arguments. With none it stands for every one, and for the class. */
export function instanceOf(owner: ClassForm, path: Path, args?: Value[]): Table {
  const make = (): Table => {
    const self = new Table();
    const fields = memoByText((name) => () => fieldValue(owner, name, { self, path, args }));
    self.more = (name) => path.once(fields(name), fields(name));
    self.construct = (given) => instanceOf(owner, path, given);
    classes.set(self, owner);
    return self;
  };
  return args ? make() : (path.once(owner, make) as Table);
}

interface Instance {
  self: Table;
  path: Path;
  args?: Value[];
}

const classes = new WeakMap<Table, ClassForm>();

function fieldValue(owner: ClassForm, name: string, instance: Instance): Value {
  const { self, path } = instance;
  spendFuel();
  const binding = fieldOf(owner, name);
  if (!binding?.definitions.length) return inherited(owner, name, instance);
  if (!instance.args) path.supposed.relied.add(binding);
  const methods = functionsIn(binding);
  const [first] = methods;
  if (first?.getter) return closure(first, path, { self })([]);
  if (first) {
    return (args) => {
      const overload = methods.find(({ parameters }) => parameters.length === args.length) ?? first;
      return closure(overload, path, { self })(args);
    };
  }
  const value = assignedValue(binding, owner, instance) ?? declaredField(binding, owner, instance);
  return value === undefined || path.supposed.isInput(name, value)
    ? new Symbolic(`self.${name}`)
    : value;
}

/** What the one method that computes the field leaves in it. */
function assignedValue(binding: Binding, owner: ClassForm, { self, path, args }: Instance): Value {
  const computing = binding.definitions.filter((definition) => {
    const value = definition.kind === "assignment" && unwrap(definition.value);
    return value && (value.kind !== "literal" || definition.parent?.parent?.kind === "if");
  });
  const [method, another] = new Set(computing.map(ownerOf));
  if (!method || another) return method && new Symbolic(`self.${binding.name}`);
  const constructor = fieldOf(owner, "constructor");
  const isMade =
    args && method.kind === "function" && constructor && functionsIn(constructor).includes(method);
  const scope = newScope(path, method, { self });
  if (isMade) giveArguments(method, args, scope);
  const value = valueAfter(binding, scope);
  const declared = binding.definitions.find(({ kind }) => kind === "variable");
  const initial = declared && valueOfDefinition(declared);
  return value ?? (initial ? valueOf(initial, scope) : false);
}

function declaredField(binding: Binding, owner: ClassForm, { self, path, args }: Instance): Value {
  const declaration = binding.definitions[0]?.parent;
  if (declaration?.kind !== "declaration") return undefined;
  if (args && !fieldOf(owner, "constructor")) {
    // A data class or a record takes its fields in order.
    const fields = owner.members.filter(
      (one): one is Declaration =>
        one.kind === "declaration" && !one.constant && one.value?.kind !== "function",
    );
    const { positional, named } = keywordsIn(args);
    const given = named?.get(binding.name) ?? positional[fields.indexOf(declaration)];
    if (given !== undefined) return given;
  }
  const written = declaration.value && unwrap(declaration.value);
  if (!written || (written.kind === "other" && !written.means)) return undefined;
  const value = valueOf(written, newScope(path, owner, { self }));
  if (dottedName(written).replace("enum.", "") === "auto") return `#${binding.name}`;
  // A default may be replaced from outside.
  if (
    !args &&
    !declaration.constant &&
    value instanceof Table &&
    value.construct &&
    written.kind === "call"
  )
    return undefined;
  const isDefault = isConstant(value) && written.kind === "literal" && !args;
  return isDefault && (!declaration.constant || typeof value === "boolean") ? undefined : value;
}

function inherited(owner: ClassForm, name: string, instance: Instance): Value {
  for (const base of basesOf(owner, instance.path)) {
    const value = fieldValue(base, name, instance);
    if (!(value instanceof Symbolic) || fieldOf(base, name)) return value;
  }
  return new Symbolic(`self.${name}`);
}

function basesOf(owner: ClassForm, path: Path): ClassForm[] {
  return owner.heritage.flatMap((written) => {
    const base = written.kind === "other" ? written.children[0] : written;
    const value = base?.kind === "name" && bindingOf(base) && valueOf(base, newScope(path, owner));
    const found = value instanceof Table ? classes.get(value) : undefined;
    return found && found !== owner ? [found] : [];
  });
}
