/** Reads annotations as types. */

import type { Span, TypeForm } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { walk } from "../../core/tree.js";
import { lastName, type Read } from "./context.js";

const OPEN = /^(dict|Dict|(Mutable)?Mapping|defaultdict|DefaultDict|OrderedDict|Any|object)$/;
/** These say something about the variable or the key, and nothing about its values. */
const QUALIFIER = /^(Final|ClassVar|Required|NotRequired|ReadOnly)$/;
const DOTTED_NAME = /^[\p{ID_Continue}.]+$/u;

/** A bare `Final` leaves the type to be inferred, like no annotation at all. */
export function readAnnotation(node: SyntaxNode | undefined, read: Read): TypeForm | undefined {
  return node && !QUALIFIER.test(lastName(node.text)) ? readType(node, read) : undefined;
}

/** `Final` for `typing.Final[str]`. */
export function outermostName(annotation: SyntaxNode): string {
  return lastName(annotation.text.split("[", 1)[0] ?? "");
}

export function readType(node: SyntaxNode, read: Read): TypeForm {
  const [first, second] = node.named;
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return first ? readType(first, read) : build.typeOfShape(node, "other");
    case "none":
      return literalType(node, read);
    case "string":
      return readQuoted(node, read);
    case "generic_type":
      return readNamed(node, first, second?.named ?? [], read);
    case "subscript":
      return readNamed(node, first, node.all("subscript"), read);
    case "list":
    case "tuple":
    case "type_parameter":
    case "constrained_type":
    case "splat_type":
      return build.typeOfShape(node, "other", readTypes(node.named, read));
    default:
      if (node.find("|")) return union(node, readTypes(node.named, read));
      return readNamed(node, node, [], read);
  }
}

function readTypes(nodes: SyntaxNode[], read: Read): TypeForm[] {
  return nodes.map((node) => readType(node, read));
}

function readNamed(
  node: SyntaxNode,
  head: SyntaxNode | undefined,
  args: SyntaxNode[],
  read: Read,
): TypeForm {
  const isName = head && /^(identifier|attribute|member_type)$/.test(head.type);
  if (!isName || !DOTTED_NAME.test(head.text)) return opaque(node, read);
  const name = lastName(head.text);
  if (name === "Literal") {
    return union(
      node,
      args.map((arg) => literalType(arg, read)),
    );
  }
  if (name === "Annotated" && args[0]) {
    const metadata = args.slice(1).map((arg) => opaque(arg, read));
    return build.typeReference(node, name, [readType(args[0], read), ...metadata]);
  }
  const types = readTypes(args, read);
  if (QUALIFIER.test(name) && types[0]) return types[0];
  if (name === "Union") return union(node, types);
  if (name === "Optional") {
    const end = { start: node.end, end: node.end };
    return union(node, [...types, { kind: "type", ...end, shape: "literal", value: null }]);
  }
  if (OPEN.test(name)) return build.typeOfShape(node, "open", types);
  return build.typeReference(node, head.text, types);
}

function union(at: Span, types: TypeForm[]): TypeForm {
  const [only, second] = types;
  if (only && !second) return { ...only, ...(only.shape === "literal" && build.span(at)) };
  const flat = types.flatMap((type) => (type.shape === "union" ? type.args : [type]));
  return build.typeOfShape(at, "union", flat);
}

function literalType(node: SyntaxNode, read: Read): TypeForm {
  const value = read.expression(node);
  return value.kind === "literal"
    ? { kind: "type", ...build.span(node), shape: "literal", value: value.value }
    : { kind: "type", ...build.span(node), shape: "query", value };
}

/** Not a type that can be followed, but the names in it stay in view. */
function opaque(node: SyntaxNode, read: Read): TypeForm {
  const value = read.expression(node);
  const query: TypeForm = { kind: "type", ...build.span(node), shape: "query", value };
  return build.typeOfShape(node, "other", [query]);
}

function readQuoted(string: SyntaxNode, read: Read): TypeForm {
  const content = string.find("string_content");
  if (!content || string.find("interpolation")) return opaque(string, read);
  // The parentheses allow line breaks and leading spaces.
  const { root, errors } = read.context.parse(`(${content.text})`);
  const expression = root.named[0]?.named[0];
  if (!expression || errors.length > 0) return build.typeOfShape(string, "other");
  const type = readType(expression, read);
  walk(type, (form) => {
    form.start += content.start - 1;
    form.end += content.start - 1;
  });
  return type;
}
