/** Which declaration each name means, and everywhere that each is used. */

import type {
  Access,
  Assignment,
  ClassForm,
  Expression,
  Import,
  Name,
  Node,
  TypeDeclaration,
  Variable,
  Wrapper,
} from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, keyOf, unwrap, walk, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { moduleOf } from "./program.js";

/** What gives a name its whole value. */
export type Definition = Variable | Import | Assignment | Wrapper;

/** A variable, or a field of a class. */
export interface Binding {
  name: string;
  scope: Node;
  module: Module;
  field: boolean;
  definitions: Definition[];
  /** Every use but the target of a plain assignment, in source order. */
  references: Expression[];
}

interface Index {
  scopes: Map<Node, Map<string, Binding>>;
  bindings: Map<Node, Binding>;
  types: Map<string, TypeDeclaration>;
  /** The types that mention each name, by its first part. */
  typeUses: Map<string, Node[]>;
}

/** Fields live beside a scope's variables under this prefix, so that `x` and `self.x` differ. */
const FIELD = ".";

const indexOf = memo((module: Module): Index => {
  const index: Index = {
    scopes: new Map(),
    bindings: new Map(),
    types: new Map(),
    typeUses: new Map(),
  };
  const uses: (Name | Access)[] = [];
  const declare = (scope: Node, key: string): Binding => {
    const names = index.scopes.get(scope) ?? new Map<string, Binding>();
    const field = key.startsWith(FIELD);
    const name = field ? key.slice(1) : key;
    const binding = names.get(key) ?? {
      name,
      scope,
      module,
      field,
      definitions: [],
      references: [],
    };
    index.scopes.set(scope, names.set(key, binding));
    return binding;
  };
  const declareField = (access: Access): Binding =>
    declare(enclosing(access, "class") ?? module.body, FIELD + keyOf(access));
  const define = (definition: Definition, binding: Binding): void => {
    binding.definitions.push(definition);
    index.bindings.set(definition, binding);
  };

  walk(module.body, (node) => {
    if (node.kind === "variable") {
      const scope = scopeOfVariable(node, module);
      define(node, declare(scope, scope.kind === "class" ? FIELD + node.name : node.name));
    } else if (node.kind === "import" && node.local !== undefined) {
      const reexport = node.parent?.kind === "imports" && node.parent.reexport;
      if (!reexport) define(node, declare(functionScope(node, module), node.local));
    } else if (node.kind === "wrapper" && node.label !== undefined) {
      define(node, declare(module.body, node.label));
    } else if (node.kind === "type-declaration") {
      index.types.set(node.name, node);
    } else if (node.kind === "type" && node.shape === "reference") {
      const [first = ""] = node.name.split(".");
      const mentions = index.typeUses.get(first) ?? [];
      mentions.push(node);
      index.typeUses.set(first, mentions);
    } else if (node.kind === "access" && isField(node)) {
      uses.push(node);
      declareField(node);
    } else if (node.kind === "name") {
      uses.push(node);
      const outer = enclosing(node, "function")?.outerNames?.includes(node.name);
      if (module.language.assignmentDeclares && assignmentTo(node) && !outer) {
        declare(functionScope(node, module), node.name);
      }
    }
  });

  for (const use of uses) {
    const binding =
      use.kind === "name"
        ? (lookUp(use, use.name, index, module) ?? declare(module.body, use.name))
        : declareField(use);
    index.bindings.set(use, binding);
    const assignment = assignmentTo(use);
    if (assignment) define(assignment, binding);
    if (!assignment || assignment.operator) binding.references.push(use);
  }
  return index;
});

function isField(node: Expression): boolean {
  return node.kind === "access" && unwrap(node.object).kind === "self" && keyOf(node) !== undefined;
}

/** The assignment whose whole target the expression is. */
export function assignmentTo(node: Expression): Assignment | undefined {
  const target = wrapped(node);
  const { parent } = target;
  return parent?.kind === "assignment" && parent.target === target ? parent : undefined;
}

/** The declaration, parameter or loop that a variable is part of; any other definition itself. */
export function ownerOf(definition: Definition): Node | undefined {
  return definition.kind === "variable" ? definition.parent : definition;
}

/** What a declaration or an assignment stores, before any destructuring. */
export function valueStoredBy(node: Node | undefined): Expression | undefined {
  return node?.kind === "declaration" || node?.kind === "assignment" ? node.value : undefined;
}

export function valueOfDefinition(definition: Definition): Expression | undefined {
  return valueStoredBy(ownerOf(definition));
}

function functionScope(node: Node, module: Module): Node {
  return enclosing(node, "function") ?? module.body;
}

function scopeOfVariable(variable: Variable, module: Module): Node {
  const owner = variable.parent ?? module.body;
  if (owner.parent?.kind === "class") return owner.parent;
  const hoisted = owner.kind === "declaration" && owner.hoisted;
  if (owner.kind === "parameter" || hoisted || module.language.assignmentDeclares) {
    return functionScope(owner, module);
  }
  return owner.kind === "loop" ? owner : (enclosing(owner, "block") ?? module.body);
}

function lookUp(from: Node, name: string, index: Index, module: Module): Binding | undefined {
  let inFunction = false;
  for (let scope = from.parent; scope; scope = scope.parent) {
    const names = index.scopes.get(scope);
    const fieldsVisible = scope.kind === "class" && (module.language.fieldsInScope || !inFunction);
    const binding = names?.get(fieldsVisible ? FIELD + name : name);
    const runsInOrder = scope.kind === "block" && !!scope.parent && !inFunction;
    if (binding && !(runsInOrder && isEarly(from, binding))) return binding;
    inFunction ||= scope.kind === "function";
  }
  return undefined;
}

/** Before a block's own declaration of a name, the name still means the outer one. */
function isEarly(use: Node, binding: Binding): boolean {
  const declaration = binding.definitions[0]?.parent;
  return declaration?.kind === "declaration" && use.start < declaration.end;
}

/** The binding that a name, a field access or a definition stands for. */
export function bindingOf(node: Node): Binding | undefined {
  return indexOf(moduleOf(node)).bindings.get(node);
}

/** What the name would mean if it were written at this place. */
export function bindingAt(place: Node, name: string): Binding | undefined {
  const module = moduleOf(place);
  return lookUp(place, name, indexOf(module), module);
}

export function topLevelBinding(module: Module, name: string): Binding | undefined {
  const binding = indexOf(module).scopes.get(module.body)?.get(name);
  return binding?.definitions.length ? binding : undefined;
}

export function bindingsIn(scope: Node): Binding[] {
  return [...(indexOf(moduleOf(scope)).scopes.get(scope)?.values() ?? [])];
}

export function fieldOf(owner: ClassForm, name: string): Binding | undefined {
  const scope = indexOf(moduleOf(owner)).scopes.get(owner);
  return scope?.get(FIELD + name);
}

export function typeNamed(module: Module, name: string): TypeDeclaration | undefined {
  return indexOf(module).types.get(name);
}

export function typeUsesOf(binding: Binding): Node[] {
  return indexOf(binding.module).typeUses.get(binding.name) ?? [];
}

/** Whether code in other files may use the binding. */
export function isPublic(binding: Binding): boolean {
  const declared = binding.definitions.flatMap(({ parent }) =>
    parent?.kind === "declaration" ? [parent] : [],
  );
  const reachable = binding.field || binding.scope === binding.module.body;
  if (declared.length) return reachable && declared.some((declaration) => declaration.exported);
  return reachable && !/^[_#@$]/.test(binding.name) && binding.definitions[0]?.kind !== "import";
}

/** Whether the binding can be given no value but those in view. */
export function isSealed(binding: Binding): boolean {
  const constant = binding.definitions.some(
    ({ parent }) => parent?.kind === "declaration" && parent.constant,
  );
  const { namespaces, assignmentDeclares } = binding.module.language;
  // It only assigns to a variable that another file declares.
  if (
    namespaces &&
    !assignmentDeclares &&
    binding.definitions.every(({ kind }) => kind === "assignment")
  )
    return false;
  return binding.definitions.length > 0 && (!binding.field || constant || !isPublic(binding));
}

/** The getter behind a field, or the one expression that its class computes it from. */
export function soleValueOf(use: Node): Expression | undefined {
  const binding = bindingOf(use);
  if (!binding?.field) return undefined;
  const values = binding.definitions.flatMap((definition) => valueOfDefinition(definition) ?? []);
  const [only] = values;
  const computed = only?.kind === "function" ? only.getter : only?.kind !== "literal";
  return values.length === 1 && computed ? only : undefined;
}
