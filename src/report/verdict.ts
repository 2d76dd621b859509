/** Which current models the project works on, and what stands in the way. It claims only what was checked. */

import { isFixed, type RunResult } from "../api/run.js";
import type { Options } from "../config/options.js";
import { type Catalogue, createCatalogue } from "../models/catalogue.js";
import { nameModels, unretired } from "../models/names.js";
import type { Finding, Site } from "../results.js";
import { listedPlaces } from "../util/wording.js";
import { placeOf } from "./diagnostics.js";
import { count } from "./plain.js";

const MOST_PLACES = 3;

interface Verdict {
  /** The models that the code names, and that reject nothing. */
  named: string[];
  /** The models that reject nothing, at the sites whose model is chosen at run time. */
  atRunTime: string[];
  /** The models that reject a request today, and none once the edits are written. */
  afterEdits: string[];
  /** The models that reject a request which this run does not fix. */
  rejecting: string[];
}

export interface VerdictRow {
  label: string;
  tone: "good" | "pending" | "bad" | "unknown";
  text: string;
}

function currentIds(ids: string[], catalogue: Catalogue): string[] {
  const identities = [...new Set(ids)].map((id) => catalogue.identify(id));
  const models = identities.flatMap((one) => (one.kind === "claude" ? one.model : []));
  const current = models.filter((model) => model.status !== "retired");
  return [...new Set(current.sort((a, b) => b.version - a.version).map((model) => model.id))];
}

/** The findings that are true of the files on disk. The baseline hides none of them here. */
function standing(run: RunResult): Finding[] {
  const fixed = isFixed(run);
  return run.files.flatMap((file) => file.findings).filter((finding) => !fixed(finding));
}

const sitesOf = (run: RunResult): Site[] => run.files.flatMap((file) => file.sites);
const isUnread = (finding: Finding): boolean => finding.rule === "not-analysed";
const isOnTrust = (site: Site): boolean => site.code === "unverified-guard";

/** It breaks something, and does not say on which model. */
const breaksAny = (finding: Finding): boolean =>
  finding.severity === "error" &&
  !finding.rejectedBy?.length &&
  !isUnread(finding) &&
  finding.rule !== "retired-model" &&
  finding.rule !== "target-model";

export function verdictOf(run: RunResult, { models, assumeModel }: Options): Verdict {
  const catalogue = createCatalogue(models);
  const findings = standing(run);
  const rejectors = (fixable: boolean): string[] =>
    currentIds(
      findings.flatMap((one) => (one.fixable === fixable && one.rejectedBy) || []),
      catalogue,
    );
  const rejecting = rejectors(false);
  const afterEdits = rejectors(true).filter((id) => !rejecting.includes(id));
  const blocked = findings.filter(breaksAny);
  const passing = (ids: string[]): string[] =>
    blocked.length > 0
      ? []
      : currentIds(ids, catalogue).filter((id) => ![...rejecting, ...afterEdits].includes(id));

  // A site that is still to be changed vouches for other models only if it says which reject it.
  const judged = new Set(findings.filter((one) => one.rejectedBy?.length).map(placeOf));
  const pending = new Set(findings.filter((one) => one.severity !== "note").map(placeOf));
  const unread = new Set(findings.filter(isUnread).map(placeOf));
  const sites = sitesOf(run).filter(
    (site) =>
      site.outcome !== "suppressed" && site.code !== "not-claude" && !unread.has(placeOf(site)),
  );
  const open = assumeModel === undefined ? sites.filter((site) => site.open) : [];
  const isKnown = (site: Site): boolean => !pending.has(placeOf(site)) || judged.has(placeOf(site));
  const anyModel = open.some((site) => !isOnTrust(site)) && open.every(isKnown);
  return {
    named: passing([
      ...sites.flatMap((site) => site.models),
      ...(assumeModel ? [assumeModel] : []),
    ]),
    atRunTime: anyModel ? passing(unretired(catalogue).map(({ id }) => id)) : [],
    afterEdits: blocked.some((one) => !one.fixable) ? [] : afterEdits,
    rejecting,
  };
}

const places = (list: { file: string; line: number }[]): string =>
  listedPlaces(list.map(placeOf), MOST_PLACES);

function trustRows(run: RunResult, { assumeModel }: Options): VerdictRow[] {
  const sites = sitesOf(run);
  const [guards, suppressed] = [
    sites.filter(isOnTrust),
    sites.filter((one) => one.outcome === "suppressed"),
  ];
  const unread = standing(run).filter(isUnread);
  const trusted = [
    assumeModel !== undefined && `that a model chosen at run time is ${assumeModel}`,
    guards.length > 0 && `your own test of the model at ${places(guards)}`,
    suppressed.length > 0 &&
      `${count(suppressed.length, "suppressed site")}, at ${places(suppressed)}`,
  ].filter((text) => text !== false);
  return [
    ...trusted.map((text): VerdictRow => ({ label: "On trust", tone: "unknown", text })),
    ...(unread.length > 0
      ? [{ label: "Not checked", tone: "unknown", text: places(unread) } as const]
      : []),
  ];
}

export function verdictRows(run: RunResult, options: Options): VerdictRow[] {
  const catalogue = createCatalogue(options.models);
  const name = (ids: string[]): string => nameModels(ids, catalogue);
  const { named, atRunTime, afterEdits } = verdictOf(run, options);
  const rows: VerdictRow[] = [];
  const add = (label: string, tone: VerdictRow["tone"], text: string): void => {
    if (text !== "") rows.push({ label, tone, text });
  };

  const isMixed = atRunTime.length > 0 && sitesOf(run).some((site) => !site.open);
  const where = isMixed ? ", where the model is chosen at run time" : "";
  add("Works on", "good", name(atRunTime.length > 0 ? atRunTime : named) + where);
  add(
    "After the edits",
    "pending",
    afterEdits.length > 0 ? `also works on ${name(afterEdits)}` : "",
  );

  // What was not understood is not known to fail.
  const left = standing(run).filter((finding) => !finding.fixable && !isUnread(finding));
  const rejected = left.filter((one) => currentIds(one.rejectedBy ?? [], catalogue).length > 0);
  const failing = currentIds(
    rejected.flatMap((one) => one.rejectedBy ?? []),
    catalogue,
  );
  add("Fails on", "bad", name(failing));
  add("Because of", "bad", places(rejected));
  const retired = left.filter((one) => one.retiring && one.severity === "error");
  add("Retired ids at", "bad", places(retired));
  add("Errors at", "bad", places(standing(run).filter(breaksAny)));
  return [...rows, ...trustRows(run, options)];
}
