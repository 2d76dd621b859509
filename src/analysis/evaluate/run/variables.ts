/** Reads and writes variables, working out those of outer code when they are first needed. */

import type {
  Assignment,
  Declaration,
  Expression,
  FunctionForm,
} from "../../../languages/core/forms.js";
import { enclosing, unwrap } from "../../../languages/core/tree.js";
import { ancestry } from "../../control.js";
import { dottedName } from "../../idioms.js";
import { type Binding, bindingAt, bindingOf, valueOfDefinition } from "../../names/bindings.js";
import {
  type Imported,
  memberOfModule,
  originOf,
  resolveImport,
  starImported,
} from "../../names/imports.js";
import { sharedBindingOf } from "../../names/namespaces.js";
import { Symbolic, Table, type Value } from "../values.js";
import { closure } from "./calls.js";
import { valueOf } from "./expressions.js";
import { instanceOf, member, selfAt } from "./members.js";
import type { Path } from "./path.js";
import { valueAfter, visit } from "./replay.js";
import { type Scope, newScope, ownerOf } from "./scope.js";

function holderOf(binding: Binding, scope: Scope | undefined): Scope | undefined {
  return !scope || scope.variables.has(binding) ? scope : holderOf(binding, scope.parent);
}

export function assign(binding: Binding, value: Value, scope: Scope): void {
  const isOwn = binding.scope === scope.owner || !scope.parent;
  ((!isOwn && holderOf(binding, scope)) || scope).variables.set(binding, value);
}

const ZEROS: [RegExp, Value][] = [
  [/^(u?int\d*|float\d*|long|double)$/, 0],
  [/^bool(ean)?$/, false],
  [/^string$/, ""],
];

/** What a statement stores. A top-level flag is there to be flipped, so it is an input. */
export function storedValue(node: Declaration | Assignment, scope: Scope): Value {
  const name =
    node.kind === "declaration" ? (node.variables[0]?.name ?? "") : dottedName(node.target);
  const type = node.type?.shape === "reference" ? node.type.name : "";
  if (!node.value) return ZEROS.find(([types]) => types.test(type))?.[1];
  const written = unwrap(node.value);
  if (written.kind === "other" && !written.means && !written.children.length)
    return new Symbolic(node.kind === "declaration" && node.constant ? `#${name}` : name);
  const value = valueOf(written, scope);
  const isFlag =
    written.kind === "literal" && typeof value === "boolean" && scope.owner.kind === "block";
  const isFixed = written.kind === "literal" || scope.owner.kind === "block";
  if (isFlag || (isFixed && scope.path.supposed.isInput(name, value))) return new Symbolic(name);
  return value instanceof Symbolic && written.kind === "call" && value.inputs[0] === value.text
    ? new Symbolic(`${value.text} as ${name}`, undefined, value.blind)
    : value;
}

export function functionsIn({ definitions }: Binding): FunctionForm[] {
  const values = definitions.map(valueOfDefinition);
  return values.every((value) => value?.kind === "function") ? values : [];
}

export function read(use: Expression, scope: Scope): Value {
  const { path } = scope;
  const name = use.kind === "name" ? use.name : "";
  if (/^\$\d$/.test(name) && path.lastMatch) return path.lastMatch.groups[Number(name.slice(1))];
  const own = bindingOf(use) as Binding;
  // Java's reader marks a call whose name is also that of a variable, as a class's is.
  const binding =
    (!own.definitions.length && name.endsWith("()") && bindingAt(use, name.slice(0, -2))) || own;
  const holder = holderOf(binding, scope);
  if (holder) return holder.variables.get(binding);
  if (binding.field) return member(selfAt(use, scope), binding.name, scope);

  const [first] = binding.definitions;
  const [declared] = functionsIn(binding);
  if (!first || first.kind === "import" || binding.scope === binding.module.body) {
    const isInherited =
      !first &&
      binding.module.language.fieldsInScope &&
      /^[a-z_]/.test(name) &&
      enclosing(use, "class");
    const found = isInherited ? member(selfAt(use, scope), name, scope) : undefined;
    return found !== undefined && !(found instanceof Symbolic)
      ? found
      : topLevelValue(binding, path);
  }
  if (declared) return valueOf(declared, scope);
  const owner = ownerOf(first);
  const inner = ancestry(use).find((node) => node.kind === "function" && ownerOf(node) === owner);
  if (!inner) return undefined;
  return path.once(binding, () =>
    visit(inner, path, binding, ({ variables }) => variables.get(binding)),
  );
}

function topLevelValue(binding: Binding, path: Path): Value {
  return path.once(binding, () => {
    const { definitions, module, name } = binding;
    const [first] = definitions;
    if (first?.kind === "import" && module.language.resolveImport) {
      const origin = originOf(first).replace(/^node:/, "");
      const text = /^(\*|default)$/.test(first.imported) ? origin : `${origin}.${first.imported}`;
      return importedValue(resolveImport(first), text, path);
    }
    if (!first || first.kind === "import") {
      const starred = module.language.resolveImport && starImported(binding);
      const [use] = binding.references;
      const found = use && sharedBindingOf(use);
      return found ? declaredValue(found, path) : importedValue(starred, name, path);
    }
    const [declared] = functionsIn(binding);
    if (declared) return closure(declared, path);
    const isSetLater = definitions.some((definition) => ownerOf(definition) !== module.body);
    if (isSetLater) return new Symbolic(name);
    path.supposed.relied.add(binding);
    return valueAfter(binding, newScope(path, module.body));
  });
}

/** The value of a declaration of a module or of a class. */
export function declaredValue(binding: Binding, path: Path): Value {
  const { scope, name } = binding;
  return scope.kind === "class" ? instanceOf(scope, path).get(name) : topLevelValue(binding, path);
}

function importedValue(imported: Imported | undefined, text: string, path: Path): Value {
  if (imported?.kind === "binding") return topLevelValue(imported.binding, path);
  if (imported?.kind === "value") {
    const { value, key } = imported;
    const scope = newScope(path, ownerOf(value));
    const whole = valueOf(value, scope);
    return key === undefined ? whole : member(whole, key, scope);
  }
  if (!imported || (!imported.module && !imported.name.startsWith("."))) return new Symbolic(text);
  const more = (key: string): Value =>
    importedValue(memberOfModule(imported, key), `${text}.${key}`, path);
  return Object.assign(new Table(), { more });
}
