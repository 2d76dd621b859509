import type {
  ClassForm,
  Declaration,
  FunctionForm,
  Imports,
  Parameter,
  Statement,
  TypeForm,
} from "../../core/forms.js";
import {
  build,
  type Handlers,
  type Reader,
  type SyntaxNode,
} from "../../core/tree-sitter/index.js";

const OPEN_TYPES = /^(array|mixed|object|iterable)$/i;
const FUNCTIONS = /^(anonymous_function|function_definition|method_declaration)$/;

export const declarations: Handlers<Statement | Statement[]> = {
  namespace_use_declaration: readUse,
  function_definition: (node, read) => declareNamed(node, readFunction(node, read)),
  method_declaration: (node, read) => [
    ...promotedIn(node).map((parameter) => declareField(parameter, parameter)),
    // An abstract method's result is not in view.
    declareNamed(
      node,
      node.child("body") ? readFunction(node, read) : build.other(node, [readFunction(node, read)]),
    ),
  ],
  class_declaration: declareClass,
  trait_declaration: declareClass,
  interface_declaration: declareClass,
  enum_declaration: declareClass,
  enum_case: (node, read) => ({ ...declareNamed(node, read.field(node, "value")), constant: true }),
  const_declaration: (node, read) =>
    eachOf(node, "const_element", (element) => {
      const [name = element, value] = element.named;
      const details = { value: read.optional(value), constant: true, exported: isExported(node) };
      return build.declaration(node, [build.variable(name, name.text)], details);
    }),
  property_declaration: (node, read) =>
    eachOf(node, "property_element", (element) => ({
      ...declareField(node, element),
      value: node.find("property_hook_list")
        ? read.other(node.find("property_hook_list") ?? node)
        : read.optional(element.child("default_value")),
    })),
};

function eachOf(
  node: SyntaxNode,
  type: string,
  declare: (element: SyntaxNode) => Declaration,
): Declaration[] {
  const elements = node.filter(type);
  return elements.map((element) => ({
    ...declare(element),
    ...(elements.length > 1 && { partial: true }),
  }));
}

/** A trait's private members belong to the classes that use it. */
function isExported(node: SyntaxNode): boolean {
  let owner = node.parent;
  while (owner && !/^(class|trait|enum)_declaration$/.test(owner.type)) owner = owner.parent;
  return (
    owner?.type === "trait_declaration" || node.find("visibility_modifier")?.text !== "private"
  );
}

function declareNamed(node: SyntaxNode, value: Declaration["value"]): Declaration {
  const name = node.child("name") ?? node;
  const variable = build.variable(name, name.text === "__construct" ? "constructor" : name.text);
  return build.declaration(node, [variable], { value, hoisted: true, exported: isExported(node) });
}

/** A field is named as `$this->x` names it, without its `$`. */
function declareField(node: SyntaxNode, element: SyntaxNode): Declaration {
  const name = element.child("name") ?? element;
  return build.declaration(node, [build.variable(name, fieldName(name))], {
    type: readType(node.child("type")),
    constant: node.find("readonly_modifier") !== undefined,
    exported: isExported(node),
  });
}

function fieldName(variable: SyntaxNode): string {
  return variable.text.replace(/^&?\s*\$/, "");
}

function declareClass(node: SyntaxNode, read: Reader): Declaration {
  return declareNamed(node, readClass(node, read));
}

export function readClass(node: SyntaxNode, read: Reader): ClassForm {
  const body = node.child("body");
  const lines = body?.named ?? [];
  const isTrait = (line: SyntaxNode) => line.type === "use_declaration";
  const bases = [
    ...node.filter("base_clause", "class_interface_clause", "attribute_list"),
    ...lines.filter(isTrait),
  ];
  return {
    kind: "class",
    ...build.span(node),
    heritage: bases.flatMap((clause) => clause.named).map((base) => read.expression(base)),
    members: lines.filter((line) => !isTrait(line)).flatMap((line) => read.statement(line)),
  };
}

function promotedIn(node: SyntaxNode): SyntaxNode[] {
  return node.child("parameters")?.filter("property_promotion_parameter") ?? [];
}

export function readFunction(node: SyntaxNode, read: Reader): FunctionForm {
  const isArrow = node.type === "arrow_function";
  const body = isArrow ? build.expressionBody(read.field(node, "body")) : read.body(node);
  const captured = (node.find("anonymous_function_use_clause")?.named ?? []).map(
    (name) => name.find("variable_name") ?? name,
  );
  const promotions = promotedIn(node).map((parameter) => {
    const name = parameter.child("name") ?? parameter;
    const field = build.dot(name, build.self(name), { ...build.span(name), text: fieldName(name) });
    return build.assignment(parameter, field, build.name(name, `$${fieldName(name)}`));
  });
  // A captured variable must go on existing even when the body no longer reads it.
  const captures = captured.map((name) => build.evaluation(name, read.expression(name)));
  body.statements.unshift(...captures, ...promotions);

  const outerNames = [...captured, ...globalsIn(node.child("body"))].map((name) => name.text);
  const decorators = node.all("attributes").map((list) => read.other(list));
  const parameters = (node.child("parameters")?.named ?? []).map((one) => readParameter(one, read));
  return build.func(node, parameters, body, {
    returnType: readType(node.child("return_type")),
    ...(outerNames.length > 0 && { outerNames }),
    ...(decorators.length > 0 && { decorators }),
  });
}

function globalsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node || FUNCTIONS.test(node.type) || node.type.endsWith("_expression")) return [];
  return node.type === "global_declaration" ? node.named : node.named.flatMap(globalsIn);
}

function readParameter(node: SyntaxNode, read: Reader): Parameter {
  const name = node.child("name") ?? node;
  return build.parameter(node, [build.variable(name, `$${fieldName(name)}`)], {
    type: readType(node.child("type")),
    fallback: read.optional(node.child("default_value")),
    ...(node.type === "variadic_parameter" && { collects: "positional" }),
  });
}

function readType(node: SyntaxNode | undefined): TypeForm | undefined {
  if (!node) return undefined;
  const nothing: TypeForm = {
    kind: "type",
    start: node.end,
    end: node.end,
    shape: "literal",
    value: null,
  };
  if (node.type === "primitive_type" && node.text === "null")
    return { ...nothing, ...build.span(node) };
  if (OPEN_TYPES.test(node.text)) return build.typeOfShape(node, "open");
  if (node.type === "primitive_type" || node.type === "named_type") {
    return build.typeReference(node, node.text.replace(/^\\/, "").replaceAll("\\", "."));
  }
  const args = node.named.flatMap((part) => readType(part) ?? []);
  if (node.type === "optional_type") return build.typeOfShape(node, "union", [...args, nothing]);
  return build.typeOfShape(node, node.type === "union_type" ? "union" : "other", args);
}

/** In `use A\B, C\D;` the names share no module, so each is imported under its whole path. */
function readUse(node: SyntaxNode): Imports {
  const group = node.child("body");
  const clauses = (group ?? node).filter("namespace_use_clause");
  const paths = clauses.map((clause) => clause.named[0]?.text.replace(/^\\/, "") ?? "");
  const [only = "", second] = paths;
  const shared = second === undefined ? only.slice(0, Math.max(0, only.lastIndexOf("\\"))) : "";
  const module = group ? (node.find("namespace_name")?.text ?? "") : shared;
  const names = clauses.map((clause, place) => {
    const path = paths[place] ?? "";
    const last = path.slice(path.lastIndexOf("\\") + 1);
    const imported = group || second !== undefined ? path : last;
    return {
      kind: "import" as const,
      ...build.span(clause),
      imported,
      local: clause.child("alias")?.text ?? last,
    };
  });
  return { kind: "imports", ...build.span(node), module, names };
}
