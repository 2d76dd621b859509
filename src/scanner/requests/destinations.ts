/** The requests that a key's value ends up in. */

import { flowOf } from "../../analysis/forward/flow.js";
import { type Route, contextOn } from "../../analysis/forward/route.js";
import { isIdle } from "../../analysis/ownership.js";
import type { Expression } from "../../languages/core/forms.js";
import { sendOn } from "../sends/find.js";
import { type Request, requestOf } from "./request.js";

/** Code takes the value out of its record again, and so would miss it. */
function isReadBack({ steps }: Route): boolean {
  const stored = steps.findIndex(({ path }) => path.length);
  return stored >= 0 && steps.slice(stored).some(({ path }) => !path.length);
}

/**
 * Every request that carries the value, or `undefined` unless the value is exclusive. Of records
 * that reach no send, only the `known` ones count.
 */
export function destinationsOf(value: Expression, known: Request[]): Request[] | undefined {
  const destinations: Request[] = [];
  for (const route of flowOf(value).routes) {
    const send = sendOn(route);
    const rootAt = ({ root }: Request): number =>
      route.steps.findLastIndex(({ node }) => node === root);
    const request = send ? requestOf(send) : known.find((one) => !one.send && rootAt(one) >= 0);
    if (isReadBack(route)) return undefined;
    if (!request && !send && isIdle(route)) continue;
    if (!request || rootAt(request) < 0) return undefined;
    const way = { steps: route.steps.slice(0, rootAt(request) + 1), calls: route.calls };
    destinations.push({ ...request, carries: undefined, route: way, context: contextOn(way) });
  }
  return destinations;
}
