import type { Call, FunctionForm, Node } from "../languages/core/forms.js";
import { enclosing, someBelow, unwrap } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { dottedName, partsOf } from "./idioms.js";
import { bindingOf } from "./names/bindings.js";
import { targetOf } from "./names/calls.js";

const PURE_FUNCTIONS =
  /^(Math\.(?!random)\w+|math\.\w+|min|max|abs|round|len|int|float|str|bool|any|all|String|Number|Boolean|parseInt|parseFloat|typeof|isinstance|hasattr|getattr|isset|empty|(os\.)?getenv|Object\.(keys|values|hasOwn)|Array\.isArray|Number\.is\w+|re\.(search|match|fullmatch|compile|sub)|RegExp|Set|set|frozenset|list|tuple)$/;
const PURE_METHODS =
  /\.(get|has|includes|indexOf|starts[wW]ith|ends[wW]ith|toLowerCase|toUpperCase|lower|upper|casefold|trim|[lr]?strip|replace|replaceAll|removeprefix|removesuffix|r?split|slice|at|test|match|search|group|some|every|map|find|filter|join|keys|values|items|toString)$/;

const examining = new Set<FunctionForm>();

const isPureFunction = memo((callee: FunctionForm): boolean => {
  if (examining.has(callee)) return false;
  examining.add(callee);
  try {
    return !someBelow(callee.body, (node) => {
      if (node.kind !== "assignment") return node.kind !== "other" && hasEffect(node);
      const scope = bindingOf(node)?.scope;
      return !scope || (scope !== callee && enclosing(scope, "function") !== callee);
    });
  } finally {
    examining.delete(callee);
  }
});

function isPureCall(call: Call): boolean {
  const target = targetOf(call);
  if (target) return target.kind === "function" && isPureFunction(target);
  const name = dottedName(call.callee);
  // In Ruby a bare word is how an attribute is read.
  if (call.callee.kind === "name" && call.end === call.callee.end) return true;
  return (
    PURE_FUNCTIONS.test(name) ||
    (unwrap(call.callee).kind === "access" && PURE_METHODS.test(name)) ||
    !!partsOf(call)
  );
}

function hasEffect(node: Node): boolean {
  if (node.kind === "call") return !isPureCall(node);
  if (node.kind === "wrapper") return node.role === "await";
  return node.kind === "other" || node.kind === "assignment" || node.kind === "deletion";
}

/** Whether evaluating it twice, or not at all, makes no difference. */
export function isPure(node: Node): boolean {
  return !someBelow(node, hasEffect);
}
