import { posix } from "node:path";
import type { RunResult } from "../api/run.js";
import type { Finding } from "../results.js";
import { diagnosticsOf, explanationOf, placeOf } from "./diagnostics.js";
import { toText, visible } from "./plain.js";
import type { ReportContext } from "./report.js";
import { summaryLine } from "./wording.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

const escapeData = (text: string): string => visible(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string =>
  escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

function annotation(finding: Finding, rootPrefix: string): string {
  const { line, endLine, column, endColumn } = finding;
  const properties = {
    file: escapeProperty(posix.join(rootPrefix, finding.file)),
    line,
    endLine,
    // GitHub takes columns only within one line.
    ...(line === endLine && { col: column, endColumn }),
    title: finding.rule,
  };
  const list = Object.entries(properties).map(([key, value]) => `${key}=${value}`);
  const [headline, ...rest] = explanationOf(finding);
  // The log shows the message alone, and only ten annotations of a kind reach the diff.
  const message = [`${placeOf(finding)}: ${headline}`, ...rest].map(escapeData).join("%0A");
  return `::${COMMANDS[finding.severity]} ${list.join(",")}::${message}`;
}

export function render(run: RunResult, { rootPrefix }: ReportContext): string {
  const annotations = diagnosticsOf(run).map(({ finding }) => annotation(finding, rootPrefix));
  return toText([...annotations, summaryLine(run)]);
}
