import type { Expression, Parameter } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { keyOf } from "../../core/tree.js";
import { invented } from "../invented.js";
import type { Read } from "./context.js";
import { leavesOf, variablesOf } from "./targets.js";
import { meaning } from "../../core/meanings.js";

/** `f(x) for x in xs` reads as `xs.map(x => f(x))`. Any other keeps just the scope of its names. */
export function readComprehension(node: SyntaxNode, read: Read): Expression | undefined {
  const [body, first, ...rest] = node.named;
  const target = first?.child("left");
  if (!body || !first || !target) return undefined;

  const variables = variablesOf(target);
  const iterables = iterablesOf(first, read);
  const [iterable] = iterables;
  if (variables && iterable && rest.length === 0 && body.type !== "pair") {
    const parameters = [build.parameter(target, variables)];
    const mapper = build.func(node, parameters, build.expressionBody(read.expression(body)));
    const map = build.dot(first, iterable, { start: first.end, end: first.end, text: "map" });
    return build.call(node, invented(map), [invented(mapper)]);
  }

  const parameters: Parameter[] = [];
  const inside: Expression[] = [read.expression(body)];
  for (const clause of [first, ...rest]) {
    const left = clause.child("left");
    for (const leaf of left ? leavesOf(left) : []) {
      if (leaf.type !== "identifier") inside.push(read.expression(leaf));
      else parameters.push(build.parameter(leaf, [build.variable(leaf, leaf.text)]));
    }
    if (clause !== first) inside.push(...(left ? iterablesOf(clause, read) : [read.other(clause)]));
  }
  const scope = build.func(node, parameters, build.expressionBody(build.other(node, inside)));
  const isPlain =
    variables && rest.every(({ type }) => type === "if_clause") && body.type !== "pair";
  const means = iterable && isPlain ? filtered(node, iterable, parameters, inside) : undefined;
  const other = meaning(build.other(node, [...iterables, scope]), means);
  const keeps = iterable && recordKept(body, target, rest, iterable);
  return keeps ? Object.assign(other, { keeps }) : other;
}

/** The `d` of `{k: v for k, v in d.items() if v is not None}`. */
function recordKept(
  body: SyntaxNode,
  target: SyntaxNode,
  clauses: SyntaxNode[],
  iterable: Expression,
): Expression | undefined {
  const [key, value] = leavesOf(target).map(({ text }) => text);
  const isCopy = body.child("key")?.text === key && body.child("value")?.text === value;
  const testsKey = clauses.some(({ text }) => text.split(/\W+/).includes(key ?? ""));
  const items = iterable.kind === "call" ? iterable.callee : undefined;
  return body.type === "pair" &&
    isCopy &&
    !testsKey &&
    items?.kind === "access" &&
    keyOf(items) === "items"
    ? items.object
    : undefined;
}

/** `xs.filter(x => test).map(x => body)`. */
function filtered(
  at: SyntaxNode,
  iterable: Expression,
  parameters: Parameter[],
  [body, ...clauses]: Expression[],
): Expression {
  const through = (object: Expression, text: string, value: Expression): Expression =>
    build.call(at, build.dot(at, object, { ...build.span(at), text }), [
      build.func(at, parameters, build.expressionBody(value)),
    ]);
  const tests = clauses.flatMap((clause) => (clause.kind === "other" ? clause.children : []));
  const kept = (tests as Expression[]).reduce(
    (list, test) => through(list, "filter", test),
    iterable,
  );
  return through(kept, "map", body as Expression);
}

function iterablesOf(clause: SyntaxNode, read: Read): Expression[] {
  const named = clause.all("right").filter((node) => node.isNamed);
  return named.map((node) => read.expression(node));
}
