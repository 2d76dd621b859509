/** Tests that turn thinking on for some Claude ids, and so leave out current ones. */

import type { Node } from "../../languages/core/forms.js";
import type { Catalogue } from "../../models/catalogue.js";
import type { ScannedSite } from "../sites/sites.js";
import { type Probe, rejectsBudget } from "./ids.js";
import { Reach } from "./trial.js";
import { trialsOf } from "./trials.js";
import { idsOf, probesFor } from "./verdict.js";

/** A budget for models that take nothing else, each named in full, is meant for them alone. */
function isDeliberate(thinking: Probe[], thinks: (id: string) => boolean): boolean {
  if (thinking.some(({ model }) => model?.adaptive === "ok")) return false;
  const isOneInUse = idsOf(thinking).length === 1 && thinking[0]?.model?.status !== "retired";
  return isOneInUse || !thinking.some(({ id }) => thinks(`${id}-x`));
}

export function gatesLeavingOutCurrent(
  site: ScannedSite,
  catalogue: Catalogue,
): { test: Node; missed: string[] }[] {
  const trials = trialsOf(catalogue)(site);
  const thinks = (id: string): boolean =>
    trials.some((one) => one.manual(id) > Reach.never || one.getsAdaptive(id));
  const gates = new Map<Node, string[]>();
  for (const trial of trials) {
    const naming = trial.gates.filter((test) => trial.read(test).parts.size);
    const test = naming.find((one) => !trial.forks.includes(one)) ?? naming.at(-1);
    const probes = (test && trial.subjects.untilSettled(() => probesFor(trial))) ?? [];
    const missed = probes.filter(
      (probe) =>
        rejectsBudget(probe) &&
        probe.model?.status === "active" &&
        !probe.model.inferred &&
        !thinks(probe.id),
    );
    const thinking = missed.length ? probes.filter(({ id, model }) => model && thinks(id)) : [];
    if (test && thinking.length && !isDeliberate(thinking, thinks)) gates.set(test, idsOf(missed));
  }
  return [...gates].map(([test, missed]) => ({ test, missed }));
}
