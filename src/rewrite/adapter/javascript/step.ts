import { bindingAt, bindingOf } from "../../../analysis/names/bindings.js";
import { moduleOf } from "../../../analysis/names/program.js";
import { inSameFunction } from "../../../analysis/places.js";
import type { Expression, Node } from "../../../languages/core/forms.js";
import { someBelow } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";

/** One expression to pass through a function of the adapter. */
export interface Wrap {
  node: Expression;
  through: string;
  /** The parts of the template that it needs. */
  parts: string[];
  /** A second argument, for a request that does not name its model. */
  model?: Expression;
}

export type Step = Wrap | Obstacle;

export const isWrap = (step: Step): step is Wrap => "through" in step;

export function wrapRequest({ node, root, model }: Send, through: string, parts: string[]): Step {
  if (!root || root.parent?.kind === "spread") {
    return {
      code: "unwritable",
      message: "the request is not in view where it is sent",
      at: node,
      help: "Pass the request to the client as an argument of its own, and run again.",
    };
  }
  if (model && !isRepeatableAt(model, root)) {
    return {
      code: "unwritable",
      message: "the model travels apart from the request, and cannot be named beside it",
      at: model,
      help: "Hold the model in a constant that is in scope where the request is sent, and run again.",
    };
  }
  return { node: root, through, parts, model };
}

const HARMLESS = new Set<Node["kind"]>([
  "literal",
  "template",
  "name",
  "self",
  "access",
  "wrapper",
  "binary",
  "conditional",
  "not",
]);

/** Writing the expression again at the place gives the same value, and has no effect. */
function isRepeatableAt(expression: Expression, place: Expression): boolean {
  if (moduleOf(expression) !== moduleOf(place)) return false;
  const sameFunction = inSameFunction(expression, place);
  const differs = (node: Node): boolean => {
    if (node.kind === "wrapper") return node.role === "await";
    if (node.kind === "self") return !sameFunction;
    if (node.kind !== "name") return node.kind !== "type" && !HARMLESS.has(node.kind);
    const binding = bindingOf(node);
    const [from, to] = [Math.min(node.start, place.start), Math.max(node.start, place.start)];
    // A later definition is not yet made, and one in between changes the value.
    const intervenes = ({ start }: Node): boolean => start > from && (start < to || !sameFunction);
    return binding !== bindingAt(place, node.name) || !!binding?.definitions.some(intervenes);
  };
  return !someBelow(expression, differs);
}
