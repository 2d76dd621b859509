/** What evaluation works with. */

import type { Constant } from "../../languages/core/forms.js";
import type { Semantics } from "../../languages/core/language.js";

/** The answer of an operation that is not understood. */
export const UNKNOWN = Symbol("unknown");

export type Callable = (args: Value[]) => Value;

export type Value =
  | Constant
  | typeof UNKNOWN
  | Value[]
  | Callable
  | (Table | Pattern | Match | Range | Results | Flags | Symbolic);

/** A record, a map, an instance or a module. An entry is worked out when it is first read. */
export class Table {
  readonly entries = new Map<string, () => Value>();
  /** Gives the keys that are not listed, so the list is not whole. */
  more?: (key: string) => Value;
  /** Set on a class. */
  construct?: Callable;
  /** It holds a call's keyword arguments. */
  keywords?: boolean;

  get(key: string): Value {
    const entry = this.entries.get(key);
    return entry ? entry() : this.more?.(key);
  }

  set(key: string, value: Value): this {
    this.entries.set(key, () => value);
    return this;
  }

  pairs(): [string, Value][] {
    return [...this.entries].map(([key, value]) => [key, value()]);
  }
}

export class Pattern {
  constructor(
    readonly source: string,
    readonly flags = "",
  ) {}
}

/** In Java and C# a match exists, with no groups, even where nothing matched. */
export class Match {
  constructor(
    readonly pattern: Pattern,
    readonly text: string,
    public groups: (string | undefined)[] = [],
    public named: Record<string, string | undefined> = {},
  ) {}
}

export class Range {
  constructor(
    readonly from?: number,
    readonly to?: number,
  ) {}
}

/** Several results of one call. Where one is wanted, it is the first. */
export class Results {
  constructor(readonly values: Value[]) {}
}

/** A library's option, such as `re.I`, as the flags of a pattern. */
export class Flags {
  constructor(readonly letters: string) {}
}

/** A value that is not in view. Two that have the same text are taken to be the same value. */
export class Symbolic {
  constructor(
    /** Roughly as code would write it: `config.get("model")`. */
    readonly text: string,
    /** The texts of the inputs that it is made from by standard operations, or its own. */
    readonly inputs: string[] = [text],
    /** It depends on what is supposed, in a way that is not understood. */
    readonly blind = false,
    /** What it is a member of. */
    readonly owner?: { value: Symbolic; key: string },
  ) {}
}

/** Thrown where the user's code would throw. */
export const RAISED = new Error("the evaluated code throws");

/** What the standard library needs of whoever evaluates. */
export interface Host {
  semantics: Semantics;
  holds(value: Value): boolean;
  equal(a: Value, b: Value): boolean;
}

export function isNullish(value: Value): value is null | undefined {
  return value === null || value === undefined;
}

export function isConstant(value: Value): value is Constant {
  return value === null || !/^(object|function|symbol)$/.test(typeof value);
}

export function isTruthy(value: Value, { falsy }: Semantics): boolean | undefined {
  if (value === UNKNOWN || value instanceof Symbolic) return undefined;
  if (falsy === "nothing") return value !== false && !isNullish(value);
  if (falsy === "empty" && Array.isArray(value)) return value.length > 0;
  if (falsy === "empty" && value instanceof Table) return !!value.more || value.entries.size > 0;
  return Boolean(value);
}

/** A number, or a text that spells one. */
export function numberIn(value: Value): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

/** The items that a loop takes. */
export function itemsIn(value: Value, { loopsOver }: Semantics): Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (isNullish(value)) return [];
  if (typeof value === "string") return value.split("");
  if (value instanceof Match) return value.groups;
  if (!(value instanceof Table) || value.more) return undefined;
  if (loopsOver === "keys") return [...value.entries.keys()];
  return loopsOver ? value.pairs().map(([, item]) => item) : value.pairs();
}
