/** Lets a reader say what an `other` comes to. */

import type { Constant, Expression, Other, Span } from "./forms.js";

/** What only some languages have syntax for. */
export type Intrinsic =
  /** Of a sequence and a place: one of the values that it unpacks to. */
  | "item"
  /** The same for a call that has several results, or a map's value and whether it is there. */
  | "result"
  /** The key of a slice: from, to, and whether that is included. */
  | "range"
  /** `<=>`. */
  | "compare"
  /** Of a value and a label: whether Ruby's `when` takes it. */
  | "fits"
  /** A function that calls the named method of its argument. */
  | "method"
  | "number"
  | "keys"
  /** The key or index of the innermost loop's item. */
  | "loop-key"
  /** The value that a method is called on. */
  | "receiver";

export function meaning(other: Other, means: Expression | undefined): Other {
  return means ? Object.assign(other, { means }) : other;
}

/** An operand that is not a form is a constant. */
export function intrinsic(
  { start, end }: Span,
  name: Intrinsic,
  ...operands: (Expression | Constant)[]
): Expression {
  const args = operands.map((value): Expression =>
    typeof value === "object" && value !== null ? value : { kind: "literal", start, end, value },
  );
  return { kind: "call", start, end, callee: { kind: "name", start, end, name }, args };
}

/** The sequence, or the call with several results, that an `other` stands for one value of. */
export function unpackedFrom({ means }: Other): Expression | undefined {
  if (means?.kind !== "call" || means.parent || means.callee.kind !== "name") return undefined;
  const [whole] = /^(item|result)$/.test(means.callee.name) ? means.args : [];
  return whole?.parent && whole.kind !== "spread" ? whole : undefined;
}

/** The sequence, and the position from its start, that the value is unpacked from. */
export function itemUnpacked(
  value: Expression,
): { whole: Expression; position: number } | undefined {
  if (value.kind !== "other" || value.means?.kind !== "call") return undefined;
  const {
    callee,
    args: [, at],
  } = value.means;
  const whole = callee.kind === "name" && callee.name === "item" ? unpackedFrom(value) : undefined;
  const position = at?.kind === "literal" && typeof at.value === "number" ? at.value : -1;
  return whole && position >= 0 ? { whole, position } : undefined;
}

/** An `other` that comes to an intrinsic of its children. */
export function operation(
  { start, end }: Span,
  name: Intrinsic,
  children: Expression[] = [],
): Other {
  return {
    kind: "other",
    start,
    end,
    children,
    means: intrinsic({ start, end }, name, ...children),
  };
}

export function isRange(key: Expression): boolean {
  const callee = key.kind === "other" && key.means?.kind === "call" ? key.means.callee : undefined;
  return callee?.kind === "name" && callee.name === "range";
}
