/** What to run next. No step repeats a flag that the run already had. */

import { isChanged, remainingFindings, type RunResult } from "../api/run.js";
import { createCatalogue, type Model } from "../models/catalogue.js";
import { fate } from "../models/names.js";
import { isApiId } from "../models/platform.js";
import { successorOf } from "../models/target.js";
import type { Site } from "../results.js";
import { groupBy } from "../util/group-by.js";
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

function question({ options: { assumeModel, targetModel } }: ReportContext): Planned[] {
  if (targetModel?.length) return [];
  if (assumeModel === undefined) {
    const rerun = { check: true, assumeModel: SOME_MODEL };
    return [{ text: "To ask whether this will work on a given model", rerun }];
  }
  const text =
    "A request that names its own model was checked for that one. To see what moving it takes";
  return [{ text, rerun: { assumeModel: undefined, targetModel: [`OLD_ID=${assumeModel}`] } }];
}

function widerRun(run: RunResult): Planned[] {
  const folders = remainingFindings(run).flatMap((finding) => finding.fixableIn ?? []);
  if (folders.length === 0) return [];
  const text = `To fix ${count(folders.length, "finding")}, run on the folder, which may edit other files and add one`;
  return [{ text, rerun: { paths: [...new Set(folders)], write: true } }];
}

/** One step for all the models, since one command moves them. */
function retirements(run: RunResult, { options }: ReportContext): Planned[] {
  const ids = run.files
    .flatMap((file) => file.findings)
    .flatMap((one) => (!one.fixable && one.retiring) || []);
  if (ids.length === 0) return [];

  const catalogue = createCatalogue(options.models);
  const modelOf = (id: string): Model | undefined => {
    const identity = catalogue.identify(id);
    return identity.kind === "claude" ? identity.model : undefined;
  };
  // An id of the API moves every spelling of its model.
  const leaving = [...groupBy(ids, modelOf)].flatMap(([model, own]) =>
    model ? { model, id: own.find(isApiId) ?? model.id } : [],
  );
  const asked = options.targetModel?.map((spec) => modelOf(/^.*(?==)/.exec(spec)?.[0] ?? ""));
  const moves = leaving
    .filter(({ model }) => !asked?.includes(model))
    .map(({ id }) => `${id}=${successorOf(id, catalogue) ?? SOME_MODEL}`);
  const fates = leaving.map(({ id, model }) => ({ text: `${id} ${fate(model)}` }));
  const move = { text: "To preview the move to a current model", rerun: { targetModel: moves } };
  return moves.length > 0 ? [...fates, move] : fates;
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

function edits(run: RunResult, { mode, options, commandWith }: ReportContext): Planned[] {
  const pending = run.files.filter(isChanged).length - run.written.length;
  if (pending > 0) {
    if (mode === "check" && !remainingFindings(run).some((one) => one.fixable)) return [];
    const start =
      run.failedWrites.length > 0 ? "Once the failed writes can succeed, apply" : "To apply";
    const text = `${start} the edits to ${count(pending, "file")}`;
    if (options.assumeModel === undefined) return [{ text, rerun: { write: true } }];
    // Someone who only asked about a model must not be led to drop the others.
    const forAll = { assumeModel: undefined };
    const canDrop = mode === "check" && commandWith(forAll) !== commandWith({});
    return [
      ...(canDrop
        ? [{ text: "To preview edits that keep older models working too", rerun: forAll }]
        : []),
      { text: `${text}, if the model is always ${options.assumeModel}`, rerun: { write: true } },
    ];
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
