/** Tests that turn thinking on for some Claude ids, and so leave out current ones. */

import { conditionsOf } from "../../analysis/control.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import { findSettings, isManual } from "../sites/settings.js";
import type { ScannedSite } from "../sites/sites.js";
import { type Probe, rejectsBudget } from "./ids.js";
import { Reach } from "./trial.js";
import { trialsOf } from "./trials.js";
import { idsOf, probesFor } from "./verdict.js";

/** A budget that is meant for a model or two, or for old ones, each named in full. */
function isDeliberate(thinking: Probe[], thinks: (id: string) => boolean): boolean {
  const count = idsOf(thinking).length;
  const areOld = thinking.every(({ model }) => model?.adaptive !== "ok");
  const areNamed = !thinking.some(({ id }) => thinks(`${id}-x`));
  return areNamed
    ? areOld || count <= 2
    : areOld && count === 1 && thinking[0]?.model?.status !== "retired";
}

function choosesBetweenBudgets({ parent: choice }: Node): boolean {
  if (choice?.kind !== "conditional" && choice?.kind !== "if") return false;
  const settings = findSettings(moduleOf(choice)).filter(isManual);
  const isSetIn = (arm: Node | undefined): boolean =>
    settings.some(
      ({ node }) =>
        arm && isWithin(node, arm) && !conditionsOf(node).some(({ test }) => isWithin(test, arm)),
    );
  return isSetIn(choice.whenTrue) && isSetIn(choice.whenFalse);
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
    if (test && choosesBetweenBudgets(test)) continue;
    const probes = (test && trial.subjects.untilSettled(() => probesFor(trial))) ?? [];
    const missed = probes.filter(
      (probe) =>
        rejectsBudget(probe) &&
        probe.model?.status === "active" &&
        !probe.model.inferred &&
        !thinks(probe.id),
    );
    const thinking = missed.length
      ? probes.filter(({ id, model }) => model && trial.manual(id) > Reach.never)
      : [];
    if (test && thinking.length && !isDeliberate(thinking, thinks)) gates.set(test, idsOf(missed));
  }
  return [...gates].map(([test, missed]) => ({ test, missed }));
}
