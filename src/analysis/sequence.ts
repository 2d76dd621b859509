/** Follows control forwards, through calls and back to callers, to see what may come between two places. */

import type { Call, FunctionForm, Jump, Loop, Node, Return } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { childrenOf, enclosing, isWithin, someBelow, wrapped } from "../languages/core/tree.js";
import { groupBy } from "../util/group-by.js";
import { memo } from "../util/memo.js";
import { type Condition, conditionsOf, exits } from "./control.js";
import { spendFuel } from "./fuel.js";
import { dottedName, isBuiltinMethod, methodCall } from "./idioms.js";
import { type Binding, bindingOf } from "./names/bindings.js";
import {
  bindingCalling,
  bindingNaming,
  calleeOf,
  callersOf,
  distantCallersOf,
  listCalling,
  possibleCallsOf,
} from "./names/calls.js";
import { textOf } from "./names/program.js";

export interface Stretch {
  from: Node;
  to: Node;
  /** What must hold for `from` to do the thing in question. */
  under: Condition[];
  /** Calls that are known to lead to `from`. A function that has none here returns to any caller. */
  calls: Call[];
  /** Whether it matters what the callers that are not among those do next. */
  outlivesCall: boolean;
  /** Only the functions of these are entered, since to resolve any other call would take more files. */
  modules: Module[];
  interrupts: (node: Node) => boolean;
}

/** `left`: every path has jumped elsewhere. */
type Outcome = "arrived" | "interrupted" | "left" | "goes on";

const DEEPEST_CALL = 5;

const continues = (jump: Jump): boolean => /^(continue|next)\b/.test(textOf(jump));

const functionsByName = memo(({ body }: Module) =>
  groupBy(
    (body.nodes ?? []).filter((node) => node.kind === "function"),
    (callee) => bindingCalling(callee)?.name,
  ),
);

function objectOf(call: Call): Binding | undefined {
  const object = methodCall(call)?.object;
  return object?.kind === "name" ? bindingOf(object) : undefined;
}

/** Its own code, and not a list or a `break`, decides when it ends. */
const hasTest = ({ header }: Loop): boolean => header.some(({ kind }) => kind !== "literal");

/**
 * Whether `to` can run after `from` with no chance of an interruption. One that is only under a
 * test counts, since the test may always hold there. One in an arm that leaves does not.
 */
export function followsDirectly(stretch: Stretch): boolean {
  return new Walk(stretch).after(stretch.from);
}

class Walk {
  readonly #passed = new Set<Node>();
  readonly #entered = new Set<Node>();
  readonly #repeated = new Set<Loop>();
  /** The variable whose method the walk has come out of. Another's methods work on other fields. */
  #object?: Binding;

  constructor(private readonly stretch: Stretch) {}

  /** Whether the code that runs once the node is done arrives. */
  after(node: Node): boolean {
    const { parent } = node;
    if (!parent || parent.kind === "class" || this.#passed.has(node)) return false;
    this.#passed.add(node);
    if (parent.kind === "function") return this.#afterReturn(parent);
    if (parent.kind === "loop" && node === parent.body) return this.#afterPass(parent);
    const isChoice = parent.kind === "if" || parent.kind === "conditional";
    if (parent.kind === "attempt" || (isChoice && node !== parent.test)) return this.after(parent);
    const parts = childrenOf(parent);
    const outcome = this.#finish(parent, parts.slice(parts.indexOf(node) + 1), node);
    return outcome === "goes on" ? this.after(parent) : outcome === "arrived";
  }

  #afterPass(loop: Loop): boolean {
    const { from, to, interrupts } = this.stretch;
    // The pass that is not interrupted may be the one that ends the loop.
    const mayEnd = hasTest(loop) && someBelow(loop, (one) => one !== from && interrupts(one));
    if (!mayEnd && this.#again(loop)) return true;
    const isEndless = !loop.over && !hasTest(loop);
    return !isEndless && (isWithin(to, loop) || this.#isInEachPass(loop)) && this.after(loop);
  }

  /** Otherwise it is up to the data whether the last pass has it. */
  #isInEachPass(repeated: Node): boolean {
    const outer = conditionsOf(repeated).map(({ test }) => test);
    return this.stretch.under.every(({ test }) => outer.includes(test));
  }

  #again(loop: Loop): boolean {
    if (this.#repeated.has(loop)) return false;
    this.#repeated.add(loop);
    return this.#inOrder([...loop.header, loop.body], loop.body) === "arrived";
  }

  #afterReturn(callee: FunctionForm): boolean {
    const known = this.stretch.calls.filter((call) => this.#calleesOf(call).includes(callee));
    const afterCall = (call: Call): boolean => {
      this.#object = objectOf(call) ?? this.#object;
      return this.after(call);
    };
    if (known.length) return known.some(afterCall);
    if (listCalling(callee)) return this.#isInEachPass(callee) && this.after(callee);
    if (!this.stretch.outlivesCall) return false;
    const byName = bindingNaming(callee)?.field ? possibleCallsOf(callee) : undefined;
    const calls = byName ?? [...callersOf(callee).calls, ...distantCallersOf(callee)];
    return calls.some(afterCall);
  }

  /** `anchor` is the place that the walk has come up from. Below a call that it has entered, there is none. */
  #run(node: Node | undefined, anchor: Node | undefined): Outcome {
    spendFuel();
    if (!node || node.kind === "class") return "goes on";
    if (node.kind !== "function") return this.#finish(node, childrenOf(node), anchor);
    const holder = wrapped(node).parent?.kind;
    return holder === "call" || holder === "other" ? this.#enter(node) : "goes on";
  }

  /** Runs the parts of the node that are left, and then the node. */
  #finish(node: Node, parts: (Node | undefined)[], anchor: Node | undefined): Outcome {
    if (node.kind === "if" || node.kind === "conditional") {
      const arms = [node.whenTrue, node.whenFalse];
      const tested = this.#inOrder(parts.slice(0, -arms.length), anchor);
      return tested === "goes on" ? this.#eitherOf(arms, anchor) : tested;
    }
    if (node.kind === "attempt") {
      const tried = this.#eitherOf([node.body, ...node.handlers], anchor);
      return tried === "goes on" ? this.#run(node.always, anchor) : tried;
    }
    const outcome = this.#inOrder(parts, anchor);
    if (node.kind === "loop") return outcome === "left" ? "goes on" : outcome;
    if (outcome !== "goes on") return outcome;
    if (node === this.stretch.to) return "arrived";
    if (this.stretch.interrupts(node)) return "interrupted";
    if (node.kind === "return" || node.kind === "jump")
      return anchor && this.#afterJump(node, anchor) ? "arrived" : "left";
    return node.kind === "call" ? this.#call(node) : "goes on";
  }

  #call(call: Call): Outcome {
    const outcomes = this.#calleesOf(call).map((callee) => this.#enter(callee));
    const isAnothers = !!this.#object && (objectOf(call) ?? this.#object) !== this.#object;
    const outcome = outcomes.find((one) => one !== "goes on") ?? "goes on";
    return isAnothers && outcome === "arrived" ? "goes on" : outcome;
  }

  #inOrder(parts: (Node | undefined)[], anchor: Node | undefined): Outcome {
    for (const part of parts) {
      const outcome = this.#run(part, anchor);
      if (outcome !== "goes on") return outcome;
    }
    return "goes on";
  }

  #eitherOf(arms: (Node | undefined)[], anchor: Node | undefined): Outcome {
    const outcomes = arms.map((arm) => {
      const outcome = this.#run(arm, anchor);
      const isOver = anchor && outcome === "interrupted" && arm?.kind === "block" && exits(arm);
      return isOver ? "left" : outcome;
    });
    const gravest = (["arrived", "interrupted", "goes on"] as const).find((one) =>
      outcomes.includes(one),
    );
    return gravest ?? "left";
  }

  #afterJump(jump: Return | Jump, anchor: Node): boolean {
    if (jump.kind === "return") {
      const callee = enclosing(jump, "function");
      return !!callee && this.after(callee.body);
    }
    const loop = jump.leaves === "loop" ? enclosing(jump, "loop") : undefined;
    if (!loop || !isWithin(anchor, loop)) return false;
    return continues(jump) ? this.#again(loop) : this.after(loop);
  }

  #enter(callee: FunctionForm): Outcome {
    if (this.#entered.has(callee) || this.#entered.size >= DEEPEST_CALL) return "goes on";
    this.#entered.add(callee);
    const outcome = this.#run(callee.body, undefined);
    this.#entered.delete(callee);
    return outcome === "left" ? "goes on" : outcome;
  }

  /** A step of a chain, whose object is not followed, is taken for each method of its name. */
  #calleesOf(call: Call): FunctionForm[] {
    if (isBuiltinMethod(call)) return [];
    const name = dottedName(call.callee).split(".").at(-1);
    const named = this.stretch.modules.flatMap((module) => functionsByName(module).get(name) ?? []);
    const only = named.length || this.stretch.calls.includes(call) ? calleeOf(call) : undefined;
    if (only) return [only];
    const isChained = methodCall(call)?.object.kind === "call";
    return named.filter(
      (callee) =>
        isChained ||
        (someBelow(callee, this.stretch.interrupts) && !isWithin(this.stretch.to, callee)),
    );
  }
}
