/** Picks the few statements of a function that a question about it depends on. */

import type { Call, Expression, Node, Statement } from "../../../languages/core/forms.js";
import { childrenOf, isWithin, keyOf, unwrap, wrapped } from "../../../languages/core/tree.js";
import { memo } from "../../../util/memo.js";
import { ancestry, ancestryBelow, statementOf } from "../../control.js";
import { callOn, dottedName, lookupOn, methodCall } from "../../idioms.js";
import { type Binding, assignmentTo, bindingOf } from "../../names/bindings.js";
import { MUTATING } from "../library/collections.js";
import { type Owner, bodyOf, ownerOf } from "./scope.js";

export interface Slice {
  statements: Set<Node>;
  /** An `if` whose test is not among these goes straight to the branch that holds the goal. */
  tests: Set<Node>;
  /** The variables whose writes are left out. They are inputs. */
  cut: Set<Binding>;
  /** The variables that it reads. */
  reads: Set<Binding>;
}

interface Question {
  /** The statement to get to. Without one, the owner is run to its end. */
  goal?: Statement;
  reads?: Node[];
  variable?: Binding;
  /** The returns and jumps to obey. */
  exits?: Node[];
  /** Which of the tests around the goal to obey. */
  obeys?: (test: Expression) => boolean;
}

/** Functions that give results through their last arguments. */
export function fillsArguments(call: Call): boolean {
  return /^preg_match$|\.(TryParse|TryGetValue|Sscanf)$/.test(dottedName(call.callee));
}

/** The key that a use of a variable reads or writes, if it is just one. */
function keyUsed(use: Expression): string | undefined {
  const lookup = lookupOn(wrapped(use));
  const isMethod = lookup?.node.kind === "access" && callOn(wrapped(use));
  return lookup && !isMethod ? keyOf(lookup) : undefined;
}

function isWrittenThrough(use: Expression): boolean {
  const node = wrapped(use);
  const call = callOn(node);
  if (call)
    return call.parent?.kind === "evaluation" && MUTATING.test(methodCall(call)?.name ?? "");
  const { parent } = node;
  if (parent?.kind === "access" && parent.object === node)
    return !!assignmentTo(parent) || isWrittenThrough(parent);
  if (parent?.kind === "binary") return parent.operator === "<<" && parent.left === node;
  return parent?.kind === "call" && parent.args[2] === node && fillsArguments(parent);
}

const writersOf = memo((binding: Binding): { node: Node; key?: string }[] => [
  ...binding.definitions
    .filter(({ parent }) => parent?.kind !== "parameter")
    .map((node) => ({ node })),
  ...binding.references.filter(isWrittenThrough).map((node) => ({ node, key: keyUsed(node) })),
]);

/** Whether a function adds to, or writes into, a variable of the top level. */
export function isFilledLater(binding: Binding): boolean {
  return writersOf(binding).some(({ node }) => ownerOf(node).kind === "function");
}

/** The returns and jumps of the owner's own code. */
export const exitsOf = memo((owner: Owner): Node[] => {
  const collect = (node: Node | undefined, inBlock: boolean): Node[] => {
    if (!node) return [];
    // Ruby's `return` in a block is a jump with a value.
    if (node.kind === "function")
      return node.parent?.kind === "call" ? collect(node.body, true) : [];
    if (node.kind === "jump") return !inBlock || node.value?.kind !== "call" ? [node] : [];
    if (node.kind === "return" && !inBlock) return [node];
    return childrenOf(node).flatMap((child) => collect(child, inBlock));
  };
  return collect(bodyOf(owner), false);
});

/** A longer loop makes requests, and one of its passes does not decide for the next. */
const LONGEST_SEARCH = 1000;

/** Whether the first may run before the second. */
export function mayPrecede(first: Node, second: Node): boolean {
  const searches = (node: Node): boolean =>
    node.kind === "loop" && node.end - node.start < LONGEST_SEARCH && isWithin(second, node);
  return first.start < second.end || ancestry(first).some(searches);
}

/** How many variables deep a question about a place is followed, if more would be too much. */
const DEPTHS = [6, 4, 3, 2, 1];
const MOST_STATEMENTS = 40;

export function sliceOf(owner: Owner, question: Question): Slice {
  let slice = sliceWithin(owner, question, Infinity);
  const { goal } = question;
  for (const depth of DEPTHS) {
    if (!goal || slice.statements.size < MOST_STATEMENTS + ancestry(goal).length) break;
    slice = sliceWithin(owner, question, depth);
  }
  return slice;
}

function sliceWithin(
  owner: Owner,
  { goal, reads = [], variable, exits = [], obeys }: Question,
  depth: number,
): Slice {
  const slice: Slice = {
    statements: new Set([bodyOf(owner)]),
    tests: new Set(),
    cut: new Set(),
    reads: new Set(),
  };
  const aroundGoal = new Set(goal ? ancestryBelow(goal, owner) : []);
  const seen = new Set<Node>();
  let wanted: [Binding, Expression?][] = variable ? [[variable]] : [];

  const obey = (test: Expression): void => {
    slice.tests.add(test);
    read(test);
  };
  const enter = (node: Node): void => {
    if (slice.statements.has(node)) return;
    slice.statements.add(node);
    if (node.kind !== "loop") return;
    for (const part of [node.over, ...node.header]) if (part) read(part);
    if (aroundGoal.has(node)) return;
    for (const exit of exitsOf(owner)) if (exit.kind === "jump" && isWithin(exit, node)) keep(exit);
  };
  const keep = (inner: Node, key?: string): void => {
    const statement =
      ancestryBelow(inner, owner).findLast(({ kind }) => kind === "function") ?? inner;
    const own = statementOf(statement);
    for (const node of ancestryBelow(own, owner)) {
      enter(node);
      if (node.kind === "if" && (node === own || !aroundGoal.has(node))) obey(node.test);
    }
    if (own.kind === "if" || own.kind === "loop" || (goal && own.kind === "return")) return;
    const value =
      own.kind === "declaration" || own.kind === "assignment"
        ? own.value && unwrap(own.value)
        : undefined;
    if (key === undefined || value?.kind !== "record") read(own);
    else
      for (const member of value.members)
        if (member.kind === "spread" || (keyOf(member) ?? key) === key) read(member);
  };
  const want = (binding: Binding, use?: Expression): void => {
    const used = use && keyUsed(use);
    for (const { node, key } of writersOf(binding)) {
      const isOther = key !== undefined && used !== undefined && key !== used;
      if (isOther || (use && !mayPrecede(node, use)) || ownerOf(node) !== owner) continue;
      if (statementOf(node).parent?.kind !== "class")
        keep(node, key === undefined ? used : undefined);
    }
  };
  const read = (node: Node): void => {
    if (seen.has(node) || node.kind === "type") return;
    seen.add(node);
    // What is declared at the top level finds the variables that it needs when it runs.
    const isDeclared = node.parent?.kind === "declaration" && owner.kind === "block";
    if (node.kind === "class" || (node.kind === "function" && isDeclared)) return;
    const isUse = node.parent && (node.kind === "name" || node.kind === "access");
    const binding =
      isUse && (!assignmentTo(node) || assignmentTo(node)?.operator) ? bindingOf(node) : undefined;
    if (binding) wanted.push([binding, node as Expression]);
    const hidden = node.kind === "other" ? [node.means] : node.kind === "return" ? node.others : [];
    for (const child of [...childrenOf(node), ...(hidden ?? [])]) if (child) read(child);
  };

  for (const node of aroundGoal) {
    enter(node);
    if (node !== goal && node.kind === "if" && obeys?.(node.test)) obey(node.test);
  }
  for (const exit of exits) keep(exit);
  for (const node of reads) read(node);
  const followed = new Set<Binding>();
  for (let level = 0; wanted.length; level++) {
    const now = wanted;
    wanted = [];
    for (const [binding, use] of now) {
      slice.reads.add(binding);
      const isLocal =
        !binding.field && writersOf(binding).some(({ node }) => ownerOf(node) === owner);
      if (level < depth || followed.has(binding)) followed.add(binding);
      else if (isLocal) slice.cut.add(binding);
      if (followed.has(binding)) want(binding, use);
    }
  }
  return slice;
}

/** What a call of the function runs. */
export const sliceOfResult = memo((owner: Owner) => sliceOf(owner, { exits: exitsOf(owner) }));
