/** Small facts about the compiler's nodes, and the forms that every reader here makes. */

import type { Constant, Evaluation, Literal, Name, Node, Other, Span } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";

export function spanOf(node: TS.Node): Span {
  return { start: node.getStart(), end: node.end };
}

/** Without semicolons, one that opens the next line is parsed as this statement's end. */
export function statementSpan(node: TS.Node): Span {
  const span = spanOf(node);
  const { text } = node.getSourceFile();
  if (text[span.end - 1] !== ";") return span;
  let before = span.end - 2;
  while (text[before] === " " || text[before] === "\t") before--;
  if (text[before] !== "\n") return span;
  return { start: span.start, end: Math.max(span.start, node.getLastToken()?.pos ?? span.end) };
}

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some((it) => it.kind === kind);
}

export function isExported(node: TS.Node): boolean {
  return hasModifier(node, ts.SyntaxKind.ExportKeyword);
}

/** The name of a property, unless it is computed. */
export function propertyName(name: TS.PropertyName | TS.BindingName): string | undefined {
  if (ts.isComputedPropertyName(name)) {
    return ts.isStringLiteralLike(name.expression) ? name.expression.text : undefined;
  }
  return "text" in name ? name.text : undefined;
}

export function childNodes(node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

export function present<Item>(items: (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}

export function literal(node: TS.Node, value: Constant): Literal {
  return { kind: "literal", ...spanOf(node), value };
}

export function nameOf(node: TS.Node & { text: string }): Name {
  return { kind: "name", ...spanOf(node), name: node.text };
}

export function other(node: TS.Node, children: (Node | undefined)[] = []): Other {
  return { kind: "other", ...spanOf(node), children: present(children) };
}

/** A statement that does nothing but keep names visible, or none when there are none. */
export function mention(node: TS.Node, children: Node[]): Evaluation[] {
  if (children.length === 0) return [];
  return [{ kind: "evaluation", ...spanOf(node), value: other(node, children) }];
}
