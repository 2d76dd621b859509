/** One ladder for all languages. Where they disagree it asks for parentheses. */

import type { Expression, Operator } from "../forms.js";
import type { Doc } from "./doc.js";

export const Level = {
  /** Stands only where any expression may: a lambda, or syntax that has no form. */
  any: 0,
  conditional: 1,
  /** `x as T`. */
  cast: 2,
  coalesce: 3,
  or: 4,
  and: 5,
  /** `not x`. */
  wordNot: 6,
  comparison: 7,
  sum: 8,
  product: 9,
  /** `!x`, `-x`, `await x`. */
  unary: 10,
  /** A name, a literal, a call, an access, or anything in brackets. */
  atom: 11,
} as const;

export interface Printed {
  doc: Doc;
  level: number;
}

/** The level of the result, and the least that the left and the right operand must have. */
type Binding = [level: number, left: number, right: number];

export function bindingOf(operator: Operator): Binding {
  switch (operator) {
    case "coalesce":
      return [Level.coalesce, Level.comparison, Level.comparison];
    case "or":
      return [Level.or, Level.or, Level.or];
    case "and":
      return [Level.and, Level.and, Level.and];
    case "+":
    case "-":
      return [Level.sum, Level.sum, Level.product];
    case "*":
    case "/":
    case "//":
      return [Level.product, Level.product, Level.unary];
    case "**":
    case "<<":
    case "|":
      return [Level.comparison, Level.atom, Level.atom];
    default:
      return [Level.comparison, Level.sum, Level.sum];
  }
}

/** The level of the user's own expression, whose source is `text`. */
export function levelOf(node: Expression, text: string): number {
  switch (node.kind) {
    case "binary":
      return bindingOf(node.operator)[0];
    case "conditional":
      return Level.conditional;
    case "not":
      return text.startsWith("!") ? Level.unary : Level.wordNot;
    case "literal":
      return /^([-+]|void\b)/.test(text) ? Level.unary : Level.atom;
    case "wrapper":
      if (node.role) return node.role === "await" ? Level.unary : Level.cast;
      return /^[&*+(]/.test(text) && node.value.end === node.end ? Level.unary : Level.atom;
    case "function":
    case "class":
    case "other":
      return Level.any;
    default:
      return Level.atom;
  }
}

/** The least level that code must have to stand where the node does. */
export function levelAround(node: Expression): number {
  const { parent } = node;
  switch (parent?.kind) {
    case "binary":
      return bindingOf(parent.operator)[parent.left === node ? 1 : 2];
    case "conditional":
      return Level.cast;
    case "access":
      return parent.object === node ? Level.atom : Level.any;
    case "call":
      return parent.callee === node ? Level.atom : Level.any;
    case "wrapper": {
      const enclosed = parent.start < node.start && node.end < parent.end;
      return enclosed ? Level.any : Level.atom;
    }
    case "not":
    case "spread":
    case "template":
    case "other":
      return Level.unary;
    default:
      return Level.any;
  }
}
