import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { isSerialiser, plainArguments } from "../../analysis/idioms.js";
import { originsOf } from "../../analysis/names/origin.js";
import type { Expression } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isBodyOfSharedLayer } from "./bodies.js";

const STEPS = 30_000;

function comesFromCallback(body: Expression): boolean {
  return trace(body, ["thinking"], NOWHERE).some(
    ({ state, node }) =>
      state === "unknown" &&
      node.kind === "call" &&
      originsOf(node.callee).some(({ kind }) => kind === "unknown" || kind === "project"),
  );
}

/**
 * The bodies of shared HTTP layers that a callback builds. No caller hands such a body over, so no
 * send stands for it, and the layer itself is not Claude's to adapt.
 */
export const blindLayersIn = memo((module: Module): Expression[] => {
  const bodies: Expression[] = [];
  walk(module.body, (node) => {
    if (node.kind === "call" && isSerialiser(node))
      bodies.push(...plainArguments(node).slice(0, 1));
  });
  const holds = (test: () => boolean): boolean | undefined =>
    withFreshFuel(() => withinSteps(STEPS, test));
  return bodies.filter(
    (body) =>
      holds(() => isBodyOfSharedLayer(body)) && holds(() => comesFromCallback(body)) !== false,
  );
});
