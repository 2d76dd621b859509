/** The sentences that several formats share. */

import { isApplied, type RunResult, summarise } from "../api/run.js";
import type { Note, Site } from "../results.js";
import { escapePattern } from "../util/escape-pattern.js";
import { listed } from "../util/wording.js";
import { moveLines, moveNotes } from "./move.js";
import { count } from "./plain.js";

const MOST_MODELS = 3;

const ADAPTER =
  "The adapter is a small function in your own code, called just before a request is sent. For Claude 4.6 and later it turns a budget into adaptive thinking and drops what the model rejects. Other models get the request as before.";

const NOTES: Record<Note, string> = {
  "may-skip-thinking":
    "With adaptive thinking the model may skip thinking on an easy request, and only max_tokens caps how long it thinks.",
  "thinks-by-default": "Claude 5 models think even when a request has no thinking setting.",
  "cache-miss": "The prompt cache misses once after a change to the thinking setting.",
  "earlier-thinking-billed":
    "After a move from Sonnet or Haiku 4.5, thinking from earlier turns stays in the context and is billed as input.",
  "effort-heuristic":
    "The effort for each budget is this tool's heuristic: there is no official mapping. Choose another with --effort.",
  "opaque-ids-stay-manual":
    'At run time, an id that does not name its model (an application profile, a deployment, a bare "sonnet") keeps manual thinking. Name such ids under "models" in the config.',
  "inferred-model":
    "A model is newer than this tool's capability map, so it was taken to accept adaptive thinking only.",
  "effort-follows-budget":
    "The adapter sees only the budget, so the effort follows the budget and not your own level's name.",
  "route-not-followed":
    "A setting that was not followed all the way counts as settled by the sends that are named. If a client that this tool does not know sends it too, change that call by hand.",
  "limit-may-rise":
    "No lock file says which @ai-sdk/anthropic runs, so the budget is added to maxOutputTokens, as most releases do. The newest leave it out for some models, which now get a higher limit.",
  "display-left-out":
    'The pinned client cannot send display: "summarized", so from Claude 4.7 on the thinking text is blank until you upgrade it and add that key.',
};

export function notesOf(run: RunResult): string[] {
  const raised = new Set<string>(run.files.flatMap((file) => file.notes));
  const adapts = run.files.some(({ sites }) => sites.some(({ edit }) => edit === "adapter"));
  const general = Object.entries(NOTES).flatMap(([note, text]) => (raised.has(note) ? [text] : []));
  return [...(adapts ? [ADAPTER] : []), ...general, ...moveNotes(run)];
}

export function outcomeLabel({ outcome }: Site, written: boolean): string {
  if (outcome === "migrated") return written ? "migrated" : "to migrate";
  if (outcome === "guarded") return written ? "guarded" : "to guard";
  return outcome === "needs-review" ? "needs review" : outcome;
}

export function modelsLabel({ models, open }: Site): string {
  if (!open) return listed(models, "or", MOST_MODELS) || "no Claude model";
  const example = models.find((id) => /claude/i.test(id));
  return `model chosen at run time${example ? `, such as ${example}` : ""}`;
}

/** Within a file, its own places need only their lines. */
export function seenFrom(file: string, text: string): string {
  const own = new RegExp(
    String.raw`(?<=^|[ (])${escapePattern(file)}:(\d+(?:, \d+(?![^\s,)]))*)`,
    "g",
  );
  return text.replace(
    own,
    (_, lines: string) => `${lines.includes(",") ? "lines" : "line"} ${lines}`,
  );
}

/** `undefined` where there is nothing to say, or the code shows it. */
export function originOf({ file, modelOrigin }: Site): string | undefined {
  const isPlain = ["", "the request itself", "nowhere in view"].includes(modelOrigin);
  return isPlain ? undefined : `from ${seenFrom(file, modelOrigin)}`;
}

function countLine(run: RunResult): string {
  const summary = summarise(run);
  const applied = isApplied(run);
  const sites = run.files.flatMap((file) => file.sites);
  if (summary.filesCovered + run.files.length === 0) return "No file was covered.";

  const order = Object.keys(summary.sites);
  const tally = new Map<string, number>();
  for (const site of sites.toSorted(
    (a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome),
  )) {
    const label = outcomeLabel(site, applied(site.file));
    tally.set(label, (tally.get(label) ?? 0) + 1);
  }
  const outcomes = [...tally].map(([label, amount]) =>
    count(amount, label, label.replace("needs", "need")),
  );
  const findings = Object.entries(summary.findings)
    .filter(([, amount]) => amount > 0)
    .map(([severity, amount]) => count(amount, severity));

  const files = count(summary.filesCovered, "file");
  const holding = new Set(sites.map(({ file }) => file)).size;
  const where = holding < summary.filesCovered ? `${holding} of ${files}` : files;
  const head =
    sites.length === 0
      ? `No manual thinking${findings.length > 0 ? " site" : ""} in ${files}`
      : `${count(sites.length, "site")} in ${where}: ${outcomes.join(", ")}`;
  if (findings.length === 0) return `${head}.`;
  return `${head}; ${findings.join(", ")}${run.written.length > 0 ? " left" : ""}.`;
}

function leftOutLine({ leftOut: { tests, docs } }: RunResult): string | undefined {
  const parts = [
    tests.length > 0 && `${count(tests.length, "test file")} (--tests)`,
    docs.length > 0 && `${count(docs.length, "Markdown file")} (--docs)`,
  ].filter((part) => part !== false);
  if (parts.length === 0) return undefined;
  const verb = tests.length + docs.length === 1 ? "mentions" : "mention";
  return `Left out: ${parts.join(" and ")} that ${verb} manual thinking.`;
}

function baselineLine({ baseline }: RunResult): string | undefined {
  if (!baseline) return undefined;
  const { file, updated, passed, added, obsolete } = baseline;
  if (updated)
    return `Updated ${file}: ${count(added, "finding")} added, ${obsolete.length} removed.`;
  const parts = [
    passed > 0 && count(passed, "known finding passes", "known findings pass"),
    obsolete.length > 0 && count(obsolete.length, "entry is obsolete", "entries are obsolete"),
  ].filter((part) => part !== false);
  return parts.length > 0 ? `Baseline ${file}: ${parts.join("; ")}.` : undefined;
}

export function summaryLines(run: RunResult): string[] {
  return [countLine(run), ...moveLines(run), leftOutLine(run), baselineLine(run)].filter(
    (line) => line !== undefined,
  );
}

export const summaryLine = (run: RunResult): string => summaryLines(run).join(" ");
