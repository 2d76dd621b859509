/** Code that gives another model to a request which it was handed, as a hook or a step does. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { lookupOf, mergedInto, partsOf } from "../../analysis/idioms.js";
import { homeOf } from "../../analysis/names/program.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { keyOf, unwrap, walk } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";
import { isOutOfView } from "../requests/values.js";
import type { Run } from "../run.js";

const STEPS = 2000;

const mayReroute = (text: string): boolean =>
  /(?<!self|this)(\.|->|\[["':])model["'\]]*\s*=[^=>]|(\.\.\.|\*\*|(merge!?|assign|update)\()[^;]{0,80}?\bmodel["']?\s*[:=]/i.test(
    text,
  );

/** The objects whose `model` the node replaces. */
function receiversOf(node: Node): Expression[] {
  if (node.kind === "assignment") {
    const target = lookupOf(unwrap(node.target));
    return target && keyOf(target)?.toLowerCase() === "model" ? [target.object] : [];
  }
  const record = node.kind === "entry" && keyOf(node) === "model" ? node.parent : undefined;
  if (record?.kind !== "record") return [];
  const call = record.parent?.kind === "call" ? record.parent : undefined;
  const merged = call ? [mergedInto(call) ?? [], partsOf(call) ?? []].flat() : [];
  return [...record.members, ...merged].flatMap((part) =>
    part.end > node.start || part.kind === "entry"
      ? []
      : part.kind === "spread"
        ? part.value
        : part,
  );
}

const idsGivenIn = memo((module: Module): string[] => {
  const ids: string[] = [];
  const isHandedIn = (object: Expression): boolean =>
    trace(object, ["model"], NOWHERE).some(
      (one) => one.node.kind === "parameter" && isOutOfView(one),
    );
  walk(module.body, (node) => {
    if (node.kind !== "assignment" && node.kind !== "entry") return;
    const find = () => (receiversOf(node).some(isHandedIn) ? trace(node.value, [], NOWHERE) : []);
    for (const { node: value } of withFreshFuel(() => withinSteps(STEPS, find)) ?? [])
      if (value.kind === "literal" && typeof value.value === "string") ids.push(value.value);
  });
  return ids;
});

/** Whether such code in the package, or in one that uses it, names a model with adaptive thinking. */
export function reroutesToNewer(near: Node, { project, policy }: Run): boolean {
  const { program, module, file } = homeOf(near);
  if (module.language.data) return false;
  return project
    .filesPassing(mayReroute, extensionsOf(module.language.name), file.path, "packages")
    .flatMap((path) => program.open(path)?.modules ?? [])
    .flatMap(idsGivenIn)
    .map((id) => policy.catalogue.identify(id))
    .some((identity) => identity.kind === "claude" && identity.model.adaptive === "ok");
}
