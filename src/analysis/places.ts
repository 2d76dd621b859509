/** Small questions about where a node stands. */

import type { Expression, Node } from "../languages/core/forms.js";
import { enclosing, wrapped } from "../languages/core/tree.js";
import { ancestry } from "./control.js";
import { dottedName } from "./idioms.js";
import { bindingOf } from "./names/bindings.js";
import { bindingNaming } from "./names/calls.js";
import { homeOf, moduleOf } from "./names/program.js";

export function inSameModule(a: Node, b: Node): boolean {
  return moduleOf(a) === moduleOf(b);
}

export function inSameFunction(a: Node, b: Node): boolean {
  return enclosing(a, "function") === enclosing(b, "function");
}

/** The function around the node, or else its whole module. */
export function scopeAround(node: Node): Node {
  return enclosing(node, "function") ?? moduleOf(node).body;
}

export function isReference(node: Node): node is Extract<Expression, { kind: "name" | "access" }> {
  return node.kind === "name" || node.kind === "access";
}

/** Removing such a statement would leave its block empty. */
export function isAloneInBlock({ parent }: Node): boolean {
  return parent?.kind === "block" && parent.statements.length === 1;
}

export function packageOf(node: Node): string {
  const { program, file } = homeOf(node);
  return program.project.packageOf(file.path);
}

/** Browser drivers send a function's text to the page, without the names around it. */
const RUNS_ELSEWHERE = /\.(evaluate(Handle|OnNewDocument)?|\${1,2}eval|execute(Async)?Script)$/;
/** Marimo, Airflow and Kubeflow run a function's text by itself too. */
const RUNS_ALONE =
  /^(app\.cell|task\.(virtualenv|external_python|docker|kubernetes)|dsl\.component)$/;

function isSentToPage(action: Expression): boolean {
  const { parent } = wrapped(action);
  const call = parent?.kind === "entry" ? parent.parent?.parent : parent;
  return call?.kind === "call" && RUNS_ELSEWHERE.test(dottedName(call.callee));
}

/** Whether code at this place cannot call a helper of its file. */
export function isCutOffFromFile(place: Node): boolean {
  return ancestry(place).some((node) => {
    if (node.kind !== "function") return false;
    if (node.decorators?.some((one) => RUNS_ALONE.test(dottedName(one)))) return true;
    return [node, ...(bindingNaming(node)?.references ?? [])].some(isSentToPage);
  });
}

/** The function whose variable it is, which a closure may stand in. Else that around the node. */
export function homeFunctionOf(use: Node): Node {
  const binding = bindingOf(use);
  const [first] = binding && !binding.field ? binding.definitions : [];
  return (first && enclosing(first, "function")) ?? scopeAround(use);
}
