/** What Java's and C#'s classes need before names can be looked up in one scope. */

import type { Block, ClassForm, Declaration, Expression, Statement } from "../forms.js";
import { build, type Reader, type SyntaxNode } from "../tree-sitter/index.js";
import { keyOf, walk } from "../tree.js";
import { variableOf } from "./statements.js";

export function classDeclaration(
  node: SyntaxNode,
  heritage: Expression[],
  members: Statement[],
  partial?: boolean,
): Declaration {
  const name = node.child("name");
  const head = node.child("parameters") ?? node.find("parameter_list");
  const components =
    node.type === "record_declaration"
      ? head?.named.flatMap((one) => one.child("name")?.text ?? [])
      : undefined;
  const value: ClassForm = {
    kind: "class",
    ...build.span(node),
    heritage,
    members,
    partial,
    components,
  };
  const variables = name ? [variableOf(name)] : [];
  return build.declaration(node, variables, { value, constant: true, exported: true });
}

const LIST_OF_BASES =
  /^(superclass|super_interfaces|extends_interfaces|type_list|base_list|generic_type|primary_constructor_base_type)$/;

/** The classes that a part of a class's head names, each as an expression, and then its other names. */
export function basesIn(node: SyntaxNode, read: Reader): Expression[] {
  if (LIST_OF_BASES.test(node.type)) return node.named.flatMap((part) => basesIn(part, read));
  const [first, last] = [node.named[0], node.named.at(-1)];
  if (/^(scoped_type_identifier|qualified_name)$/.test(node.type) && first && last) {
    const [owner = read.other(first), ...others] = basesIn(first, read);
    const [name = last, ...args] = last.type === "generic_name" ? last.named : [];
    return [build.dot(node, owner, name), ...others, ...args.map((one) => read.other(one))];
  }
  return [read.expression(node)];
}

/** A call cannot be matched to one overload without types, so no call resolves to any of them. */
function hideOverloads(members: Statement[]): void {
  const methods = new Map<string, Declaration[]>();
  for (const member of members) {
    if (member.kind !== "declaration" || member.value?.kind !== "function") continue;
    const name = member.variables[0]?.name ?? "";
    methods.set(name, [...(methods.get(name) ?? []), member]);
  }
  methods.delete("constructor");
  for (const overloads of methods.values()) {
    if (overloads.length === 1) continue;
    for (const [index, overload] of overloads.entries()) {
      overload.exported = true;
      for (const variable of overload.variables) variable.name += ` (overload ${index + 1})`;
    }
  }
}

/** Also opens the private fields that the file assigns through another instance or the class. */
export function settleMembers(body: Block): void {
  const scopes = [body.statements];
  const assigned = new Set<string | undefined>();
  walk(body, (node) => {
    if (node.kind === "class") scopes.push(node.members);
    if (node.kind !== "assignment" || node.setter || node.target.kind !== "access") return;
    if (node.target.object.kind !== "self") assigned.add(keyOf(node.target));
  });
  for (const member of scopes.slice(1).flat()) {
    if (member.kind !== "declaration") continue;
    if (member.variables.some(({ name }) => assigned.has(name))) member.exported = true;
  }
  scopes.forEach(hideOverloads);
}
