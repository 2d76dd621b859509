import { ancestry } from "../../analysis/control.js";
import { dottedName } from "../../analysis/idioms.js";
import type { Node } from "../../languages/core/forms.js";
import { wrapped } from "../../languages/core/tree.js";

/** Browser drivers send a function's text to the page, without the names around it. */
const RUNS_ELSEWHERE = /\.(evaluate(Handle|OnNewDocument)?|\${1,2}eval|execute(Async)?Script)$/;

/** Whether code at this place cannot call a helper of its file. */
export function isCutOffFromFile(place: Node): boolean {
  return ancestry(place).some((node) => {
    const { parent } = node.kind === "function" ? wrapped(node) : { parent: undefined };
    return parent?.kind === "call" && RUNS_ELSEWHERE.test(dottedName(parent.callee));
  });
}
