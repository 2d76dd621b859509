/** What a report says about each finding, whatever its format. */

import { remainingFindings, type RunResult } from "../api/run.js";
import type { Finding, ReportedObstacle, Site } from "../results.js";
import { groupBy } from "../util/group-by.js";
import { linesOf } from "../util/lines.js";
import { sentence } from "./plain.js";
import { modelsLabel } from "./wording.js";

export interface Help {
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
}

export const placeOf = ({ file, line }: { file: string; line: number }): string =>
  `${file}:${line}`;

/** The findings that remain, in order of place. */
export function diagnosticsOf(run: RunResult): Diagnostic[] {
  const remaining = groupBy(remainingFindings(run), (finding) => finding.file);
  return run.files.flatMap(({ file, before, sites }) => {
    const findings = remaining.get(file);
    if (!findings) return [];
    const [lines, siteAt] = [linesOf(before), new Map(sites.map((site) => [site.line, site]))];
    return findings.map((finding) => ({ finding, lines, site: siteAt.get(finding.line) }));
  });
}

export function helpOf({ help }: Finding): Help | undefined {
  if (!help) return undefined;
  const [text = "", ...code] = help.trimEnd().split(/\r?\n/);
  return { text, code };
}

/** A headline has no full stop, unless it is several sentences. */
export function headlineOf({ message }: Finding): string {
  return message.includes(". ") ? message : message.replace(/\.$/, "");
}

/** Where the model comes from, and which it is unless the headline has said so. */
export function modelOf({ finding, site }: Diagnostic): string | undefined {
  if (!site || site.modelOrigin === "") return undefined;
  const named = site.models.every((id) => finding.message.includes(id));
  return `${named ? "" : `${modelsLabel(site)}, `}from ${site.modelOrigin}`;
}

function obstacleText({ message, file, line }: ReportedObstacle, finding: Finding): string {
  if (line === undefined) return file === undefined ? message : `${message} (${file})`;
  const place = placeOf({ file: file ?? finding.file, line });
  return place === placeOf(finding) ? message : `${message} (${place})`;
}

/** Each as a clause, with its place if that is not the finding's own. */
export function obstaclesOf(finding: Finding): string[] {
  return [...new Set(finding.obstacles?.map((obstacle) => obstacleText(obstacle, finding)))];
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
