/** Ways to move around neutral forms. */

import type { Constant, Expression, Node, Span, TypeForm } from "./forms.js";

export function childrenOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case "literal":
    case "pattern":
    case "name":
    case "self":
    case "import":
      return [];
    case "template":
      return node.parts;
    case "access":
      return [node.object, node.key];
    case "record":
      return node.members;
    case "entry":
      return [node.key, node.value];
    case "spread":
    case "not":
    case "evaluation":
    case "return":
    case "jump":
    case "export":
      return [node.value];
    case "list":
      return node.items;
    case "call":
      return [node.callee, ...(node.types ?? []), ...node.args];
    case "conditional":
    case "if":
      return [node.test, node.whenTrue, node.whenFalse];
    case "binary":
      return [node.left, node.right];
    case "wrapper":
      return [node.value, node.type];
    case "function":
      return [
        ...(node.decorators ?? []),
        ...(node.types ?? []),
        ...node.parameters,
        node.returnType,
        node.body,
      ];
    case "class":
      return [...node.heritage, ...node.members];
    case "other":
      return node.children;
    case "variable":
      return [node.fallback];
    case "parameter":
      return [...node.variables, node.type, node.fallback];
    case "declaration":
      return [...node.variables, node.type, node.value];
    case "assignment":
      return [node.target, node.type, node.value];
    case "deletion":
      return [node.target];
    case "loop":
      return [...node.variables, node.over, ...node.header, node.body];
    case "attempt":
      return [node.body, ...node.handlers, node.always];
    case "imports":
      return node.names;
    case "type-declaration":
      return [node.type];
    case "block":
      return node.statements;
    case "type":
      return typeChildren(node);
  }
}

function typeChildren(type: TypeForm): Node[] {
  if (type.shape === "record") return type.fields.map((field) => field.type);
  if (type.shape === "query") return [type.value];
  return type.shape === "literal" ? [] : type.args;
}

/** Visits the node and all below it, parents first. */
export function walk(node: Node, visit: (node: Node) => void): void {
  if (node.nodes) return node.nodes.forEach((one) => visit(one));
  visit(node);
  for (const child of childrenOf(node)) if (child) walk(child, visit);
}

export function someBelow(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => child && someBelow(child, test));
}

export function link(top: Node): void {
  const nodes: Node[] = [];
  const visit = (node: Node): void => {
    nodes.push(node);
    for (const child of childrenOf(node)) {
      if (!child) continue;
      child.parent = node;
      child.top = top;
      visit(child);
    }
  };
  visit(top);
  top.nodes = nodes;
}

export function enclosing<Kind extends Node["kind"]>(
  node: Node,
  kind: Kind,
): Extract<Node, { kind: Kind }> | undefined {
  let above = node.parent;
  while (above && above.kind !== kind) above = above.parent;
  return above as Extract<Node, { kind: Kind }> | undefined;
}

export function withAncestors(nodes: Node[]): Set<Node> {
  const all = new Set(nodes);
  for (const { parent } of all) if (parent) all.add(parent);
  return all;
}

export function isWithin(node: Node, ancestor: Node): boolean {
  let current: Node | undefined = node;
  while (current && current !== ancestor) current = current.parent;
  return current !== undefined;
}

export function unwrap(expression: Expression): Expression {
  return expression.kind === "wrapper" ? unwrap(expression.value) : expression;
}

/** The expression with the parentheses and casts around it. */
export function wrapped(expression: Expression): Expression {
  return expression.parent?.kind === "wrapper" ? wrapped(expression.parent) : expression;
}

export function literalValue(expression: Expression): Constant {
  const bare = unwrap(expression);
  return bare.kind === "literal" ? bare.value : undefined;
}

/** The key of an entry or an access, unless it is computed. */
export function keyOf(node: { key: Expression }): string | undefined {
  const key = literalValue(node.key);
  return typeof key === "string" || typeof key === "number" ? String(key) : undefined;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}
