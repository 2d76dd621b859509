/** A commit that changes only a model's id can break a request in a file that it leaves alone. */

import { flowOf } from "../analysis/forward/flow.js";
import type { Route } from "../analysis/forward/route.js";
import { withinSteps, withFreshFuel } from "../analysis/fuel.js";
import type { SourceFile } from "../analysis/names/program.js";
import { isIdle } from "../analysis/ownership.js";
import type { Expression } from "../languages/core/forms.js";
import { walk } from "../languages/core/tree.js";
import { extensionsOf } from "../languages/formats.js";
import { passesGate } from "../project/gate.js";
import { isScript } from "../project/names.js";
import { readCandidate } from "../project/select.js";
import type { Run } from "../scanner/run.js";
import { sendOn } from "../scanner/sends/find.js";
import type { Send } from "../scanner/sends/send.js";
import { fileOf } from "./discover.js";

const STEPS = 20_000;

/** The send at the end of each route, or `undefined` where it is lost. */
function sendsReached(value: Expression, isId = true): (Send | undefined)[] {
  const onwards = ({ end }: Route): (Send | undefined)[] => {
    // A library may make a model of the id, or give it back as a default.
    const sends = isId && end.kind === "argument" ? sendsReached(end.call, false) : [];
    return sends.length ? sends : [undefined];
  };
  return flowOf(value, "near")
    .routes.filter((route) => !isIdle(route) && route.end.kind !== "compared")
    .flatMap((route) => sendOn(route) ?? onwards(route));
}

function idsIn({ modules }: SourceFile, { policy }: Run): Expression[] {
  const ids: Expression[] = [];
  for (const { body } of modules)
    walk(body, (node) => {
      if (node.kind !== "literal" || typeof node.value !== "string") return;
      const isId =
        /claude/i.test(node.value) || policy.catalogue.identify(node.value).kind === "claude";
      if (isId && !/\s/.test(node.value)) ids.push(node);
    });
  return ids;
}

/** The files whose requests may take their model from this one. */
export function dependentsOf(file: SourceFile, run: Run): string[] {
  const follow = (): (Send | undefined)[] => idsIn(file, run).flatMap((id) => sendsReached(id));
  const sends = withFreshFuel(() => withinSteps(STEPS, follow)) ?? [undefined];
  const reached = sends.flatMap((send) => (send ? [fileOf(send.node).path] : []));
  const isOffered = !isScript(file.path) || file.text.includes("export");
  if (!isOffered || (!sends.includes(undefined) && !file.path.endsWith(".json"))) return reached;
  const extensions = extensionsOf(file.path.endsWith(".py") ? "python" : "javascript");
  return run.project
    .filesPassing(passesGate, extensions, file.path, "tree")
    .filter((path) => readCandidate(path, {}));
}
