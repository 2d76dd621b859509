/** What must hold for a node to run. */

import type { Binary, Block, Expression, If, Node, Statement } from "../languages/core/forms.js";
import { memo } from "../util/memo.js";

export interface Condition {
  test: Expression;
  holds: boolean;
  /** The alternative is an exception, so code that gets anywhere at all has met it. */
  enforced?: boolean;
}

/** Whether the block never reaches its end. With `function`, `break` and `continue` do not count. */
export function exits(block: Block | undefined, what: "block" | "function" = "block"): boolean {
  const last = block?.statements.at(-1);
  switch (last?.kind) {
    case "return":
      return true;
    case "jump":
      return what === "block" || last.leaves === "function";
    case "if":
      return exits(last.whenTrue, what) && exits(last.whenFalse, what);
    case "block":
      return exits(last, what);
    case "attempt":
      return [last.body, ...last.handlers].every((part) => exits(part, what));
    default:
      return false;
  }
}

/** What holds after an `if` one of whose branches leaves. */
function conditionsAfter(statement: If): Condition[] {
  if (exits(statement.whenTrue)) {
    const [only, ...more] = statement.whenFalse?.statements ?? [];
    const chained = only?.kind === "if" && !more.length ? conditionsAfter(only) : [];
    const last = statement.whenTrue.statements.at(-1);
    const enforced = last?.kind === "jump" && last.leaves === "function";
    return [{ test: statement.test, holds: false, enforced }, ...chained];
  }
  return exits(statement.whenFalse) ? [{ test: statement.test, holds: true }] : [];
}

const earlyExits = memo((block: Block) =>
  block.statements.flatMap((statement) =>
    statement.kind === "if"
      ? conditionsAfter(statement).map((condition) => ({ end: statement.end, condition }))
      : [],
  ),
);

/** Whether the right side is evaluated only for some values of the left. */
export function isLogical({ operator }: Binary): boolean {
  return operator === "and" || operator === "or" || operator === "coalesce";
}

/** The conditions that its parent puts on a node. */
function ownConditions(node: Node): Condition[] {
  const { parent } = node;
  if (parent?.kind === "if" || parent?.kind === "conditional") {
    return node === parent.test ? [] : [{ test: parent.test, holds: node === parent.whenTrue }];
  }
  if (parent?.kind === "binary" && node === parent.right) {
    const { operator, left } = parent;
    return isLogical(parent) ? [{ test: left, holds: operator === "and" }] : [];
  }
  if (parent?.kind !== "block") return [];
  return earlyExits(parent)
    .filter(({ end }) => end <= node.start)
    .map(({ condition }) => condition);
}

/** Outermost first. */
export const conditionsOf: (node: Node) => Condition[] = memo((node: Node) => {
  const outer = node.parent ? conditionsOf(node.parent) : [];
  const own = ownConditions(node);
  return own.length ? [...outer, ...own] : outer;
});

/** Whether running `a` rules out running `b` in the same pass. */
export function areExclusive(a: Node, b: Node): boolean {
  const others = conditionsOf(b);
  return conditionsOf(a).some(({ test, holds }) =>
    others.some((other) => other.test === test && other.holds !== holds),
  );
}

/** The statement of a block that the node is, or is part of. */
export function statementOf(node: Node): Statement {
  const { parent } = node;
  const isStatement = !parent || parent.kind === "block" || parent.kind === "class";
  return isStatement ? (node as Statement) : statementOf(parent);
}

/** The node and all above it, innermost first. */
export function ancestry(node: Node): Node[] {
  const nodes: Node[] = [];
  for (let current: Node | undefined = node; current; current = current.parent) nodes.push(current);
  return nodes;
}

/** The node and those above it that are below `ancestor`, innermost first. */
export function ancestryBelow(node: Node, ancestor: Node): Node[] {
  const nodes = ancestry(node);
  return nodes.slice(0, nodes.indexOf(ancestor));
}

/** Whether the node is evaluated exactly once each time that its statement runs. */
export function runsWithItsStatement(node: Node): boolean {
  const statement = statementOf(node);
  const between = ancestryBelow(node, statement);
  return (
    statement.kind !== "loop" &&
    between.every(
      (part) => part.kind !== "function" && part.kind !== "other" && !ownConditions(part).length,
    )
  );
}
