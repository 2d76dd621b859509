/** What declared types say, as far as their declarations are in view. */

import type {
  Constant,
  Expression,
  Node,
  TypeDeclaration,
  TypeField,
  TypeForm,
} from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { traceBinding } from "../backward/bindings.js";
import { type Source, trace } from "../backward/trace.js";
import { NOWHERE } from "../context.js";
import { spendFuel } from "../fuel.js";
import { ANY_ITEM, type KeyPath, isSameKey } from "../paths.js";
import { type Binding, bindingAt, bindingOf, typeNamed } from "./bindings.js";
import { originOf } from "./imports.js";
import { moduleOf, programOf } from "./program.js";

/** One alternative of a union, or one part of an intersection. */
export type Shape =
  /** `written` is the value in the code, such as an enum's, that the type takes it from. */
  | { kind: "literal"; value: Constant; written?: Node }
  | { kind: "record"; fields: TypeField[] }
  /** A map, a list or anything at all. */
  | { kind: "open"; values?: TypeForm }
  /** Declared elsewhere, or a primitive. `node` is the reference to it. */
  | { kind: "named"; name: string; node: TypeForm; from?: string }
  /** A record in view has no such key. */
  | { kind: "missing" };

const TRANSPARENT =
  /^(\w+\.)?(Partial|Readonly|Required|NonNullable|Promise|Awaited|Optional|Final|ClassVar|NotRequired|Annotated|Omit)$/;
const CONTAINERS = /^(\w+\.)?(Array|ReadonlyArray|list|List|Sequence|Map)$/;
const DEEPEST = 12;

function importedType(module: Module, name: string, depth: number): TypeDeclaration | undefined {
  const own = typeNamed(module, name);
  if (own || depth > DEEPEST) return own;
  for (const statement of module.body.statements) {
    if (statement.kind !== "imports") continue;
    for (const { local, imported } of statement.names) {
      const source =
        local === name || local === undefined
          ? programOf(statement).imported(statement.module, module)
          : undefined;
      const found =
        source && importedType(source, local === undefined ? name : imported, depth + 1);
      if (found) return found;
    }
  }
  return undefined;
}

export function shapesOf(type: TypeForm, depth = 0): Shape[] {
  spendFuel();
  const of = (part: TypeForm | undefined): Shape[] =>
    part && depth < DEEPEST ? shapesOf(part, depth + 1) : [{ kind: "open" }];
  switch (type.shape) {
    case "literal":
      return [{ kind: "literal", value: type.value }];
    case "record":
      return [{ kind: "record", fields: type.fields }];
    case "union":
    case "intersection":
      return type.args.flatMap(of);
    case "indexed":
      return indexedShapes(type.args, of);
    case "query":
      return [{ kind: "named", name: "typeof", node: type }];
    case "reference":
      return referenceShapes(type, of);
    default:
      return [{ kind: "open", values: type.args.at(-1) }];
  }
}

type Resolve = (type: TypeForm | undefined) => Shape[];

function shapesOfValues(sources: Source[]): Shape[] {
  return sources
    .filter(({ state }) => state !== "absent")
    .map(({ state, node }) =>
      state === "value" && node.kind === "literal"
        ? { kind: "literal", value: node.value, written: node }
        : { kind: "open" },
    );
}

function indexedShapes([object, index]: TypeForm[], of: Resolve): Shape[] {
  if (object?.shape === "query") return shapesOfValues(trace(object.value, [{}], NOWHERE));
  return index?.shape === "literal"
    ? descend(of(object), [String(index.value)])
    : [{ kind: "open" }];
}

function referenceShapes(type: Extract<TypeForm, { shape: "reference" }>, of: Resolve): Shape[] {
  const { name, args } = type;
  if (TRANSPARENT.test(name) && args.length) return of(args[0]);
  if (CONTAINERS.test(name)) return [{ kind: "open", values: args.at(-1) }];
  if (name === "undefined" || name === "null" || name === "None")
    return [{ kind: "literal", value: null }];
  if (name === "Pick") {
    const picked = of(args[1]).flatMap((key) =>
      key.kind === "literal" ? [String(key.value)] : [],
    );
    const any: TypeForm = { ...type, shape: "open", args: [] };
    return [{ kind: "record", fields: picked.map((key) => ({ name: key, type: any })) }];
  }
  const declaration = importedType(moduleOf(type), name, 0);
  if (declaration) return of(declaration.type);
  const binding = bindingAt(type, name.split(".")[0] ?? name);
  const imported = binding?.definitions[0];
  // An enum is a record of its values.
  const members =
    binding && binding.name === name
      ? traceBinding(binding, type, { path: [{}], context: NOWHERE, trail: [] })
      : [];
  if (
    members.some(({ state }) => state === "value") &&
    members.every(({ state }) => state !== "unknown")
  )
    return shapesOfValues(members);
  const from = imported?.kind === "import" ? originOf(imported) : undefined;
  return [{ kind: "named", name, node: type, from }];
}

/** The shapes of what lies under a path. Below a type that is not in view, that type stands. */
export function descend(shapes: Shape[], [key, ...rest]: KeyPath): Shape[] {
  if (key === undefined) return shapes;
  const below = shapes.flatMap((shape): Shape[] => {
    if (shape.kind === "literal") return [];
    if (shape.kind === "open") return shape.values ? shapesOf(shape.values) : [shape];
    if (shape.kind !== "record") return [shape];
    const fields = shape.fields.filter(
      ({ name }) => key !== ANY_ITEM && (typeof key !== "string" || isSameKey(name, key)),
    );
    const optional: Shape[] = fields.some((field) => field.optional)
      ? [{ kind: "literal", value: undefined }]
      : [];
    return fields.length
      ? [...fields.flatMap(({ type }) => shapesOf(type)), ...optional]
      : [{ kind: "missing" }];
  });
  return descend(below, rest);
}

export function declaredTypeOf(binding: Binding | undefined): TypeForm | undefined {
  for (const definition of binding?.definitions ?? []) {
    const whole =
      definition.kind === "variable" && !definition.path ? definition.parent : definition;
    const type = typeOn(whole);
    if (type) return type;
  }
  return undefined;
}

/** The named types that the value is declared or built as, on its way here. */
export function typeNamesOf(value: Expression): string[] {
  return trace(value, [], NOWHERE)
    .flatMap(({ node, trail }) => [node, ...trail])
    .flatMap((node) => {
      const type = typeOn(node) ?? declaredTypeOf(bindingOf(node));
      if (node.kind === "record") return node.typeName ?? [];
      return type?.shape === "reference" ? type.name : [];
    });
}

function typeOn(node: Node | undefined): TypeForm | undefined {
  const declares =
    node?.kind === "declaration" ||
    node?.kind === "assignment" ||
    (node?.kind === "parameter" && !node.collects);
  return declares ? node.type : undefined;
}

/** Whether a key that is out of view cannot be there, since the declared type has none. */
export function isRuledOut(source: Source): boolean {
  return (
    source.state === "unknown" && !!declaredShapes(source)?.every(({ kind }) => kind === "missing")
  );
}

/** What the declarations say of a value whose trail ended out of view. Casts prove nothing. */
export function declaredShapes({ node, rest }: Source): Shape[] | undefined {
  const binding = bindingOf(node);
  const type = typeOn(node) ?? (binding && declaredTypeOf(binding));
  return type && descend(shapesOf(type), rest);
}

export function isOptionalParameter({ node }: Source): boolean {
  return node.kind === "parameter" && !!node.optional;
}

export function isDeclaredNumber(source: Source): boolean {
  return !!declaredShapes(source)?.every(
    (shape) => shape.kind === "named" && shape.name === "number",
  );
}
