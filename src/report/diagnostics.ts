/** What a report says about each finding, whatever its format. */

import { remainingFindings, type RunResult } from "../api/run.js";
import type { Catalogue } from "../models/catalogue.js";
import { nameModels } from "../models/names.js";
import type { EditKind, Finding, Site } from "../results.js";
import { groupBy } from "../util/group-by.js";
import { linesOf } from "../util/lines.js";
import { CHOSEN_AT_RUN_TIME, listedPlaces } from "../util/wording.js";
import { sentence } from "./plain.js";
import { modelsLabel, originOf, seenFrom } from "./wording.js";

interface Help {
  text: string;
  /** Lines of code, to be shown as they are. */
  code: string[];
}

export interface Diagnostic {
  finding: Finding;
  /** The lines of its file. */
  lines: string[];
  /** The site that it is about, if it is about one. */
  site: Site | undefined;
  /** Its rule, and that of a finding which would only repeat one of its obstacles. */
  rules: string[];
}

/** Nobody should write by hand the run-time code that the tool can. */
const WHAT_WRITE_DOES: Partial<Record<EditKind, string>> = {
  branch: "--write adds a test of the model here, so that old and new models both work.",
  adapter: "--write wraps the send in a small adapter, so that old and new models both work.",
};

function toolFirst(
  { help, fixable, fixableIn }: Finding,
  site: Site | undefined,
): string | undefined {
  if (fixableIn !== undefined)
    return `A run on the whole folder fixes this.${help ? ` By hand: ${help}` : ""}`;
  return (fixable && site?.edit && WHAT_WRITE_DOES[site.edit]) || help;
}

export const placeOf = ({ file, line }: { file: string; line: number }): string =>
  `${file}:${line}`;

/** An old pin is both an obstacle to a fix and a finding of its own, whose help says more. */
function merged(here: Finding[]): Pick<Diagnostic, "finding" | "rules">[] {
  const repeats = (one: Finding, other: Finding): boolean =>
    one.rule !== other.rule && !!other.obstacles?.some(({ code }) => code === one.rule);
  return here
    .filter((one) => !here.some((other) => repeats(one, other)))
    .map((finding) => {
      const folded = here.filter((one) => repeats(one, finding));
      const help = folded.length === 1 ? (folded[0]?.help ?? finding.help) : finding.help;
      const rules = new Set([finding, ...folded].map(({ rule }) => rule));
      return { finding: { ...finding, help }, rules: [...rules] };
    });
}

/** The findings that remain, in order of place. */
export function diagnosticsOf(run: RunResult): Diagnostic[] {
  const remaining = groupBy(remainingFindings(run), (finding) => finding.file);
  return run.files.flatMap(({ file, before, sites }) => {
    const findings = remaining.get(file);
    if (!findings) return [];
    const [lines, siteAt] = [linesOf(before), new Map(sites.map((site) => [site.line, site]))];
    return [...groupBy(findings, ({ line, column }) => `${line}:${column}`).values()].flatMap(
      (here) =>
        merged(here).map(({ finding, rules }) => {
          const site = siteAt.get(finding.line);
          const help = toolFirst(finding, site);
          return { finding: { ...finding, help }, rules, lines, site };
        }),
    );
  });
}

export function helpOf({ help, file }: Finding): Help | undefined {
  if (!help) return undefined;
  const [text = "", ...code] = help.trimEnd().split(/\r?\n/);
  return { text: seenFrom(file, text), code };
}

/** A headline has no full stop, unless it is several sentences. */
export function headlineOf({ message }: Finding): string {
  return message.includes(". ") ? message : message.replace(/\.$/, "");
}

/** Where the model comes from, unless the code shows it. */
export function modelOf({ finding, site }: Diagnostic): string | undefined {
  const origin = site && originOf(site);
  if (!origin || finding.fixable) return undefined;
  const isNamed = !site.open && /claude-/.test(finding.message);
  return isNamed ? origin : `${modelsLabel(site).replace(/^model /, "")}, ${origin}`;
}

/** The models that reject it, if the headline does not say. */
export function rejectorsOf(
  { message, rejectedBy = [] }: Finding,
  catalogue: Catalogue,
): string | undefined {
  const isSaid = rejectedBy.every((id) => message.includes(id)) || /\b\d\.\d\b/.test(message);
  return isSaid ? undefined : nameModels(rejectedBy, catalogue);
}

/** Each as a clause, with its places if they are not the finding's own. */
export function obstaclesOf(finding: Finding): string[] {
  // That rule's headline has said it.
  const obstacles = (finding.obstacles ?? []).filter(
    ({ message }) => finding.rule !== "unknown-model" || message !== CHOSEN_AT_RUN_TIME,
  );
  return [...groupBy(obstacles, ({ message }) => message)].map(([message, alike]) => {
    const places = alike
      .flatMap(({ file = finding.file, line }) =>
        line === undefined ? [] : placeOf({ file, line }),
      )
      .filter((place) => place !== placeOf(finding));
    return seenFrom(
      finding.file,
      places.length > 0 ? `${message} (${listedPlaces(places)})` : message,
    );
  });
}

/** All that is known of a finding, for a reader that shows one message and no layout. */
export function explanationOf(finding: Finding): string[] {
  const [obstacles, help] = [obstaclesOf(finding), helpOf(finding)];
  return [
    sentence(finding.message),
    ...(obstacles.length > 0 ? [`Not fixed: ${obstacles.join("; ")}.`] : []),
    ...(help ? [help.code.length > 0 ? help.text : sentence(help.text), ...help.code] : []),
  ];
}
