/** What to run next. No step repeats a flag that the run already had. */

import { isChanged, remainingFindings, type RunResult } from "../api/run.js";
import { createCatalogue, type Model } from "../models/catalogue.js";
import { retarget } from "../models/target.js";
import type { Site } from "../results.js";
import { listed } from "../util/wording.js";
import { placeOf } from "./diagnostics.js";
import { count } from "./plain.js";
import type { ReportContext, Rerun } from "./report.js";

export interface Step {
  text: string;
  /** Absent when there is only something to know. */
  command?: string;
}

type Planned = { text: string; rerun?: Rerun };

const SOME_MODEL = "MODEL_ID";

function runTimeSteps(run: RunResult, { options }: ReportContext): Planned[] {
  const left = new Set(
    remainingFindings(run)
      .filter((one) => !one.fixableIn)
      .map(placeOf),
  );
  const sites = run.files
    .flatMap((file) => file.sites)
    .filter((site) => site.outcome === "needs-review" && left.has(placeOf(site)));
  const settled = (flag: Site["settledBy"][number]): number =>
    sites.filter((site) => site.settledBy.includes(flag)).length;

  const steps: Planned[] = [];
  if (options.guard !== true && settled("guard") > 0) {
    const text = `To settle ${count(settled("guard"), "site")} with code that picks the form of thinking at run time`;
    steps.push({ text, rerun: { guard: true } });
  }
  if (options.assumeModel !== undefined) return steps;
  if (settled("assume-model") > 0) {
    const text = `If the model is always the same, name it to settle ${count(settled("assume-model"), "site")}`;
    steps.push({ text, rerun: { assumeModel: SOME_MODEL } });
  }
  return steps;
}

function question({ options }: ReportContext): Planned[] {
  if (options.assumeModel !== undefined || options.targetModel?.length) return [];
  const rerun = { check: true, assumeModel: SOME_MODEL };
  return [{ text: "To ask whether this will work on a given model", rerun }];
}

function widerRun(run: RunResult): Planned[] {
  const folders = remainingFindings(run).flatMap((finding) => finding.fixableIn ?? []);
  if (folders.length === 0) return [];
  const text = `${count(folders.length, "fix needs", "fixes need")} more files than were named. To apply ${folders.length === 1 ? "it" : "them"}`;
  return [{ text, rerun: { paths: [...new Set(folders)], write: true } }];
}

function fate({ status, retiredOn, retiresOn }: Model): string {
  if (status === "retired") return retiredOn ? `was retired on ${retiredOn}` : "is retired";
  return retiresOn ? `retires on ${retiresOn}` : "is deprecated";
}

function retirements(run: RunResult, { options }: ReportContext): Planned[] {
  const ids = run.files
    .flatMap((file) => file.findings)
    .flatMap((one) => (one.rule === "retired-model" && !one.fixable && one.model) || []);
  if (ids.length === 0) return [];

  const catalogue = createCatalogue(options.models);
  const modelOf = (id: string): Model[] => {
    const identity = catalogue.identify(id);
    return identity.kind === "claude" ? [identity.model] : [];
  };
  const successor = ({ id }: Model): string => {
    const next = retarget(id, { pairs: [], otherwise: "latest" }, catalogue);
    return next && "id" in next ? next.id : SOME_MODEL;
  };
  const asked = options.targetModel?.flatMap((spec) =>
    spec.includes("=") ? modelOf(spec.split("=", 1).join("")) : [],
  );
  const models = [...new Map(ids.flatMap(modelOf).map((model) => [model.id, model])).values()];
  const moves = models
    .filter((model) => !asked?.some(({ id }) => id === model.id))
    .map((model) => `${model.id}=${successor(model)}`);
  const fates = models.map((model) => `${model.id} ${fate(model)}`).join("; ");
  if (moves.length === 0) return [{ text: fates }];
  return [{ text: `${fates}. To preview the move`, rerun: { targetModel: moves } }];
}

function baselineSteps({ baseline }: RunResult): Planned[] {
  if (baseline?.updated) {
    const text = `Commit ${baseline.file}. This check then fails only on new findings`;
    return [{ text, rerun: { check: true } }];
  }
  if (!baseline?.obsolete.length) return [];
  const files = listed(baseline.obsolete.map(({ file }) => file));
  const text = `To drop the obsolete entries for ${files}`;
  return [{ text, rerun: { updateBaseline: true } }];
}

function edits(run: RunResult, { mode }: ReportContext): Planned[] {
  const pending = run.files.filter(isChanged).length - run.written.length;
  if (pending > 0) {
    if (mode === "check" && !remainingFindings(run).some((one) => one.fixable)) return [];
    const start =
      run.failedWrites.length > 0 ? "Once the failed writes can succeed, apply" : "To apply";
    return [{ text: `${start} the edits to ${count(pending, "file")}`, rerun: { write: true } }];
  }
  if (mode !== "write" || run.written.length === 0) return [];
  const text = `Wrote ${count(run.written.length, "file")}. Run your tests, then keep this check in CI`;
  return [{ text, rerun: { check: true } }];
}

function spelt(planned: Planned[], { commandWith }: ReportContext): Step[] {
  return planned.map(({ text, rerun }) => ({ text, command: rerun && commandWith(rerun) }));
}

/** All but applying this run's own edits. */
export function otherSteps(run: RunResult, context: ReportContext): Step[] {
  // An update would also accept the new findings, so it is offered only once there are none.
  const failing = remainingFindings(run).some((finding) => finding.severity !== "note");
  const runTime = runTimeSteps(run, context);
  const planned = [
    ...(runTime.some(({ rerun }) => rerun?.assumeModel) ? [] : question(context)),
    ...runTime,
    ...(failing ? [] : baselineSteps(run)),
    ...widerRun(run),
    ...retirements(run, context),
  ];
  return spelt(planned, context);
}

/** The most pressing comes last, where a terminal leaves the eye. */
export function nextSteps(run: RunResult, context: ReportContext): Step[] {
  return [...otherSteps(run, context), ...spelt(edits(run, context), context)];
}
