/** One way through the code: what is supposed, and how each test that is not known turns out. */

import type { Call, FunctionForm } from "../../../languages/core/forms.js";
import type { Semantics } from "../../../languages/core/language.js";
import type { Binding } from "../../names/bindings.js";
import { areEqual } from "../library/operators.js";
import {
  type Host,
  type Match,
  Results,
  Symbolic,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  isNullish,
  isTruthy,
} from "../values.js";

/** What the caller knows about the values that are not in view. */
export interface Suppositions {
  /** The value to take for an input, if any. */
  valueOf(input: string): Value;
  /** Told of each known value that something made from the inputs is compared with or cut by. */
  meets(inputs: string[], known: Value, whole: boolean): void;
  /** Told of each text and pattern that the code reads. */
  notices(known: Value): void;
  /** Whether a known value is made from what is supposed. */
  concerns(known: Value): boolean;
  /** Whether a variable that is given this value is to be an input all the same. */
  isInput(name: string, known: Value): boolean;
  /** Whether to search the project for a member of an object whose class is not known. */
  isWorthFinding(name: string): boolean;
  /** The calls to take a function's arguments from. With none, its parameters are inputs. */
  callsOf(callee: FunctionForm): Call[];
  /** The inputs that `meets` has made it suppose a value for. */
  found: ReadonlySet<string>;
  /** The functions that have proved too much work to go into. Their results are inputs. */
  tangled: Set<FunctionForm>;
  /** Collects the methods and outer variables that are taken as their own code has them. */
  relied: Set<Binding>;
}

export interface Decision {
  about: Symbolic;
  holds: boolean;
}

/** Thrown when what has been learnt makes the paths so far void. */
export const RESTART = new Error("the exploration starts again");

const LONGEST_TEXT = 200;

export function textFor(value: Value): string {
  if (value instanceof Symbolic) return value.text;
  if (Array.isArray(value)) return `[${value.map(textFor).join()}]`.slice(0, LONGEST_TEXT);
  if (isConstant(value)) return JSON.stringify(value) ?? "undefined";
  return typeof value === "object" && "source" in value ? `/${value.source}/` : "…";
}

/** The values in a list or among keyword arguments, or the value itself. */
function partsOf(value: Value): Value[] {
  if (value instanceof Table && value.keywords)
    return value.pairs().flatMap(([, one]) => partsOf(one));
  return Array.isArray(value) ? value.flatMap(partsOf) : [value];
}

const MEMBER_OF_ENUM = /^((?:\w+\.)*?[A-Z]\w*\.(?=[A-Z])|#)\w+$/;

export class Path implements Host {
  decisions: Decision[] = [];
  /** How many times a test has not been known, counting repeats. */
  guesses = 0;
  /** What has been stored in members of inputs. */
  readonly stored = new Map<string, Value>();
  /** Ruby's `$1` reads it. */
  lastMatch?: Match;
  depth = 0;

  readonly #underWay = new Set<object>();
  readonly #outcomes = new Map<string, boolean>();
  readonly #equals = new Map<string, Value>();

  /** The outcomes of the first decisions. The rest hold. */
  #planned: boolean[] = [];
  /** What was worked out with no guess, and so holds on every path. */
  readonly #certain = new Map<object, Map<string, Value>>();

  constructor(
    readonly supposed: Suppositions,
    readonly semantics: Semantics,
  ) {}

  /** Becomes the next path, on which the last decision that held does not. False if there is none. */
  advance(): boolean {
    const outcomes = this.decisions.map(({ holds }) => holds);
    const last = outcomes.lastIndexOf(true);
    this.#planned = [...outcomes.slice(0, last), false];
    this.decisions = [];
    for (const memory of [this.stored, this.#outcomes, this.#equals]) memory.clear();
    return last >= 0;
  }

  /** Works a value out once for all paths, unless that takes a guess. */
  shared(owner: object, key: string, compute: () => Value): Value {
    const values = this.#certain.get(owner) ?? new Map<string, Value>();
    if (values.has(key)) return values.get(key);
    const { guesses } = this;
    const value = compute();
    if (this.guesses === guesses) this.#certain.set(owner, values.set(key, value));
    return value;
  }

  /** The value as an operation sees it: the first of several results, and inputs as supposed. */
  settle(value: Value): Value {
    if (value instanceof Results) return this.settle(value.values[0]);
    if (value instanceof Symbolic) return this.supposed.valueOf(value.text) ?? this.#learnt(value);
    const isOpen = Array.isArray(value) && value.some((item) => !isConstant(item));
    return isOpen ? value.map((item) => this.settle(item)) : value;
  }

  #learnt(value: Symbolic): Value {
    if (!this.#equals.has(value.text)) return value;
    this.guesses++;
    return this.#equals.get(value.text);
  }

  holds(given: Value): boolean {
    const value = this.settle(given);
    return value instanceof Symbolic ? this.decide(value) : !!isTruthy(value, this.semantics);
  }

  decide(about: Symbolic): boolean {
    this.guesses++;
    const earlier = this.#outcomes.get(about.text);
    if (earlier !== undefined) return earlier;
    const holds = this.#planned[this.decisions.length] ?? true;
    this.#outcomes.set(about.text, holds);
    this.decisions.push({ about, holds });
    return holds;
  }

  equal(first: Value, second: Value): boolean {
    const a = this.settle(first);
    const b = this.settle(second);
    if (b instanceof Symbolic && !(a instanceof Symbolic)) return this.equal(b, a);
    if (!(a instanceof Symbolic)) return areEqual(a, b) ?? this.decide(this.derive("==", [a, b]));
    if (isNullish(b)) return !this.decide(a);
    if (b instanceof Symbolic) {
      const [one, other] = [a, b].map(({ text }) => MEMBER_OF_ENUM.exec(text)?.[1]);
      if (a.text === b.text || (one && one === other)) return a.text === b.text;
    }
    // An equality is understood, even where one side is not known.
    const { text, inputs } = this.derive("==", [a, b]);
    const equal = this.decide(
      new Symbolic(text, inputs, a.blind || (b instanceof Symbolic && b.blind)),
    );
    if (equal && isConstant(b)) this.#equals.set(a.text, b);
    return equal;
  }

  /** The result of a standard operation that cannot be carried out. */
  derive(operation: string, operands: Value[]): Symbolic {
    const parts = partsOf(operands).map((part): Value => this.settle(part));
    const inputs = [
      ...new Set(parts.flatMap((part) => (part instanceof Symbolic ? part.inputs : []))),
    ];
    const known = parts.flatMap((part): Value[] =>
      part instanceof Table ? [...part.entries.keys()] : [part],
    );
    if (inputs.length)
      for (const part of known) this.supposed.meets(inputs, part, operation === "==");
    const { text, blind } = this.input(operation, operands);
    return new Symbolic(text, inputs, blind);
  }

  /** The result of something that is not in view. */
  input(operation: string, operands: Value[]): Symbolic {
    const parts = partsOf(operands).map((part): Value => this.settle(part));
    const blind = parts.some((part) =>
      part instanceof Symbolic ? part.blind : this.supposed.concerns(part),
    );
    const text = `${operation}(${operands.map(textFor).join()})`.slice(-LONGEST_TEXT);
    return new Symbolic(text, [text], blind);
  }

  /** The library's answer where it has one. */
  attempt(operation: string, operands: Value[], answer: (settled: Value[]) => Value): Value {
    const settled = operands.map((operand) => this.settle(operand));
    const result = settled.some((one) => one instanceof Symbolic) ? UNKNOWN : answer(settled);
    return result === UNKNOWN ? this.derive(operation, settled) : result;
  }

  /** The same for a variable, which is `undefined` while it is worked out. */
  once(key: object, compute: () => Value): Value {
    if (this.#underWay.has(key)) return undefined;
    this.#underWay.add(key);
    try {
      return this.shared(key, "", compute);
    } finally {
      this.#underWay.delete(key);
    }
  }
}
