/** What gives another model to a request that has one: a hook, a step, a second settings file. */

import { dirname, extname } from "node:path";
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
import { settingsRead } from "./settings.js";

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

/** A settings file beside this one may replace its model and leave its budget, as `production.json` does. */
function idsLaidOver(path: string, run: Run): string[] {
  const isOverlay = (other: string): boolean =>
    dirname(other) === dirname(path) &&
    extname(other) === extname(path) &&
    !/thinking/i.test(run.project.readText(other) ?? "");
  return settingsRead(["model"], path, run).flatMap(({ place, id }) =>
    isOverlay(place.path) ? id : [],
  );
}

/** Whether any of these in the package, or in one that uses it, names a model with adaptive thinking. */
export function reroutesToNewer(near: Node, run: Run): boolean {
  const { project, policy } = run;
  const { program, module, file } = homeOf(near);
  const ids = module.language.data
    ? idsLaidOver(file.path, run)
    : project
        .filesPassing(mayReroute, extensionsOf(module.language.name), file.path, "packages")
        .flatMap((path) => program.open(path)?.modules ?? [])
        .flatMap(idsGivenIn);
  return ids
    .map((id) => policy.catalogue.identify(id))
    .some((identity) => identity.kind === "claude" && identity.model.adaptive === "ok");
}
