import type { ClassForm, Statement, TypeField, TypeForm } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { outermostName, readType } from "./annotations.js";
import { lastName, within, type Read, type PythonScope } from "./context.js";
import { declareDefinition, decoratorsOf, statementOf } from "./functions.js";

export function readClass(node: SyntaxNode, read: Read): Statement | undefined {
  const name = node.child("name");
  if (!name) return undefined;
  const { typedDicts, enums } = read.context;
  const bases = node.child("superclasses")?.named ?? [];
  const baseNames = bases.map((base) => lastName(base.text));

  if (baseNames.some((base) => typedDicts.has(base)) && holdsOnlyFields(node)) {
    typedDicts.add(name.text);
    const type = readTypedDict(node, bases, read);
    return { kind: "type-declaration", ...build.span(node), name: name.text, type };
  }

  const isEnum = baseNames.some((base) => enums.has(base));
  if (isEnum) enums.add(name.text);
  const scope: PythonScope = {
    ...read.context.scope,
    kind: isEnum ? "enum" : "class",
    outerNames: [],
  };
  const value: ClassForm = {
    kind: "class",
    ...build.span(statementOf(node)),
    heritage: [...decoratorsOf(node), ...bases].map((base) => read.expression(base)),
    members: within(read, scope, () => read.body(node).statements),
  };
  return declareDefinition(node, name, value, read);
}

function linesOf(definition: SyntaxNode): SyntaxNode[] {
  return (definition.child("body")?.named ?? []).map((line) =>
    line.type === "expression_statement" ? (line.named[0] ?? line) : line,
  );
}

function holdsOnlyFields(definition: SyntaxNode): boolean {
  const isField = (line: SyntaxNode): boolean =>
    line.type === "assignment"
      ? !line.child("right")
      : /^(string|ellipsis|pass_statement)$/.test(line.type);
  return decoratorsOf(definition).length === 0 && linesOf(definition).every(isField);
}

function readTypedDict(node: SyntaxNode, bases: SyntaxNode[], read: Read): TypeForm {
  const isPartial = bases.some((base) => /^total\s*=\s*False$/.test(base.text));
  const fields: TypeField[] = [];
  for (const line of linesOf(node)) {
    if (line.type === "string") read.context.docstrings.push(build.span(line));
    const [key, annotation] = [line.child("left"), line.child("type")];
    if (!key || !annotation) continue;
    const qualifier = outermostName(annotation);
    const optional = isPartial ? qualifier !== "Required" : qualifier === "NotRequired";
    fields.push({ name: key.text, type: readType(annotation, read), optional });
  }

  const at = build.span(node);
  const record: TypeForm = { kind: "type", ...at, shape: "record", fields };
  const inherited = bases
    .filter((base) => base.type !== "keyword_argument" && lastName(base.text) !== "TypedDict")
    .map((base) => readType(base, read));
  if (inherited.length === 0) return record;
  return { kind: "type", ...at, shape: "intersection", args: [...inherited, record] };
}
