/** A client's method that `partial` has given some keys, and that is called with the rest. */

import { flowOf } from "../../analysis/forward/flow.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { keywordArguments } from "../../analysis/idioms.js";
import type { Call, Expression, RecordForm, Spread } from "../../languages/core/forms.js";
import { memo } from "../../util/memo.js";
import type { Send } from "./send.js";

const STEPS = 5000;

/** The calls that it gets to, as the callee or as an argument, as in `submit(create, messages=…)`. */
export const callsOfPartial = memo(({ defaults }: Send): Call[] => {
  const partial = defaults?.parent;
  if (partial?.kind !== "call") return [];
  const routes =
    withFreshFuel(() => withinSteps(STEPS, () => flowOf(partial, "near").routes)) ?? [];
  return [...new Set(routes.flatMap(({ end }) => ("call" in end ? end.call : [])))];
});

/** No code spells out this record, so it is there to be read and not to be edited. */
function merged(defaults: Expression, given: RecordForm): RecordForm {
  const { start, end, parent, top } = given;
  const record: RecordForm = {
    kind: "record",
    notation: "literal",
    members: [],
    start,
    end,
    parent,
    top,
  };
  const spread = (value: Expression): Spread => ({
    kind: "spread",
    value,
    start,
    end,
    parent: record,
    top,
  });
  record.members = [spread(defaults), spread(given)];
  return record;
}

/** What each call sends, as far as it is in view. */
export function requestsOfPartial(send: Send): Expression[] {
  const { defaults } = send;
  if (!defaults) return [];
  const given = callsOfPartial(send).flatMap((call) => keywordArguments(call) ?? []);
  return given.length ? given.map((keywords) => merged(defaults, keywords)) : [defaults];
}
