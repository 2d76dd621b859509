/** Where no send is in view, the whole requests that functions return stand in for one. */

import { type Flow, flowOf } from "../../analysis/forward/flow.js";
import type { Step } from "../../analysis/forward/route.js";
import { possibleCallsOf } from "../../analysis/names/calls.js";
import { isSameKey } from "../../analysis/paths.js";
import { inSameFunction } from "../../analysis/places.js";
import { HTTP_BODY } from "../../dialects/messages.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { doubtsAbout } from "../requests/doubts.js";
import { isWritten, type Request, written } from "../requests/request.js";
import type { Run } from "../run.js";
import { isAdapterCall } from "../sends/adapted.js";
import type { Send } from "../sends/send.js";
import { entryOf } from "./settings.js";
import type { ScannedSite } from "./sites.js";

/** The value of the last `return` on its way, if that is the request, with its model and messages. */
function returnOf(request: Request, { policy }: Run): Expression[] {
  const { route, dialect } = request;
  const value = route.steps.findLast(({ node }) => node.parent?.kind === "return");
  const holds = (key: string): boolean => written(request, [key]).every(isWritten);
  const isWhole = dialect === HTTP_BODY && holds("model") && holds("messages");
  const isPlain = isWhole && !doubtsAbout(request, policy.catalogue).length;
  return isPlain && value?.path.length === 1 ? [value.node] : [];
}

/** Whether code after one of the `results` reads or changes the setting, or the model beside it. */
function isTouchedAfter(results: Node[], { touches, routes, drops }: Flow): boolean {
  const after = (steps: Step[]): Step[] => {
    const at = steps.findIndex(({ node }) => results.includes(node));
    return at < 0 ? [] : steps.slice(at);
  };
  const givesModel = ({ node }: Step): boolean =>
    node.kind === "record" && !!entryOf(node, "model");
  return (
    touches.some(
      ({ key, path, steps }) => (!path.length || isSameKey(key, "model")) && after(steps).length,
    ) ||
    routes.some(({ steps }) => after(steps).slice(1).some(givesModel)) ||
    drops.some(({ steps }) => after(steps).length)
  );
}

/** A route shows only the callers that are resolved. Any call by the function's name may be another. */
function mayBeTouchedByCaller(result: Expression): boolean {
  const maker = enclosing(result, "function");
  const calls = maker && possibleCallsOf(maker);
  return (
    !calls ||
    calls.some((call) => {
      const flow = flowOf(call, "near", ["thinking"]);
      return flow.overwrites.length > 0 || isTouchedAfter([call], flow);
    })
  );
}

/** None if other code touches the setting or the model of one. */
export function returnedRequests({ requests, escapes, flow }: ScannedSite, run: Run): Send[] {
  const results = [...new Set(requests.flatMap((request) => returnOf(request, run)))];
  const isAll = escapes.every(({ steps }) => steps.some(({ node }) => results.includes(node)));
  const isTouched = (): boolean =>
    isTouchedAfter(results, flow) ||
    flow.overwrites.some(({ at }) => !results.some((node) => inSameFunction(node, at))) ||
    results.some(mayBeTouchedByCaller);
  return isAll && !isTouched() ? results.map(resultSend) : [];
}

const resultSend = memo((root: Expression): Send => ({
  node: root,
  root,
  dialects: [HTTP_BODY],
  adapted: isAdapterCall(root),
}));
