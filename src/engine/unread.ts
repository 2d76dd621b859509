/** Reports what looks like manual thinking and could not be analysed, so that none is missed in silence. */

import type { Span } from "../languages/core/forms.js";
import type { Finding } from "../results.js";
import { VERSION } from "../rewrite/adapter/model-test.js";
import { type SampledText, sampledIn } from "../scanner/requests/texts.js";
import { wordsOfManualThinking } from "../scanner/sites/lookalikes.js";
import { unreadBudget } from "../util/wording.js";
import { Directives } from "./directives.js";
import type { FileReport } from "./file-report.js";
import { adaptiveSnippet } from "./snippet.js";

const RULE = "not-analysed";

const HELP = [
  "Test the model. Keep the budget up to Claude 4.5, and from 4.6 on send this, with no temperature, top_p or top_k:",
  adaptiveSnippet(undefined, { effort: "high", display: true }),
  "",
  "// The test. A missing minor version is 0, and no match keeps the budget.",
  `major, minor = match(lower(model),`,
  `  /${VERSION}/)`,
  "adaptive = major * 100 + minor >= 406",
].join("\n");

/** The span is in the file, and so are the comments of `directives`. */
export function reportUnread(
  report: FileReport,
  span: Span,
  cause: string,
  isSuppressed: boolean,
): void {
  const details = {
    rule: RULE,
    severity: "warning" as const,
    message: unreadBudget(cause),
    help: HELP,
    fixable: false,
  };
  const isReported = !isSuppressed && report.addFinding(span, details);
  report.addSite(span.start, {
    outcome: isReported ? "needs-review" : "suppressed",
    models: [],
    open: true,
    modelOrigin: "",
    reason: cause,
    code: isReported ? "not-read" : "suppressed",
    settledBy: [],
  });
}

/** With no syntax to go by, the words alone show where the sites may be. Returns how many. */
export function reportByWords(report: FileReport, cause: string, within?: Span): number {
  const spans = wordsOfManualThinking(report.text, within);
  const directives = spans.length ? new Directives(report.text) : undefined;
  for (const span of spans)
    reportUnread(report, span, cause, !!directives?.ignoring(span.start, RULE).length);
  return spans.length;
}

/** A request with no thinking may be rejected too. */
export function reportSampled(report: FileReport, sampled: SampledText | undefined): void {
  const { text } = report;
  const { offset, message, id = "" } = sampled ?? {};
  if (offset === undefined || !message || new Directives(text).ignoring(offset, RULE).length)
    return;
  reportUnchecked(report, { start: offset, end: offset }, message, "warning", [id]);
}

/** The same, for a file that is known by its words alone. */
export function reportSampledByWords(report: FileReport): void {
  reportSampled(report, sampledIn(report.text, report.text, report.policy.catalogue));
}

/** Nothing is known of what it holds, so it has a finding and no site. */
export function reportUnchecked(
  report: FileReport,
  span: Span,
  message: string,
  severity: "warning" | "note",
  rejectedBy?: string[],
): Finding | undefined {
  return report.addFinding(span, { rule: RULE, severity, message, rejectedBy, fixable: false });
}
