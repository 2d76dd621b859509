import { Chalk, type ChalkInstance } from "chalk";
import { isChanged, remainingFindings, type RunResult } from "../api/run.js";
import type { FileResult, Finding, Outcome, Severity, Site } from "../results.js";
import { type Hunk, hunksBetween } from "./diff.js";
import { codeLine, sentence, toText, visible, wrap } from "./plain.js";
import type { ReportContext } from "./report.js";
import * as wording from "./wording.js";
import { groupBy } from "../util/group-by.js";

const WIDTH = 80;
const CONTEXT_LINES = 2;

type Hue = "green" | "yellow" | "red" | "cyan" | "dim";
const HUES: Record<Outcome | Severity, Hue> = {
  migrated: "green",
  guarded: "green",
  kept: "dim",
  suppressed: "dim",
  "needs-review": "yellow",
  error: "red",
  warning: "yellow",
  note: "cyan",
};

function indented(text: string, indent: number): string[] {
  return text === "" ? [] : wrap(text, WIDTH - indent).map((line) => " ".repeat(indent) + line);
}

/** A site or a finding: `line 7  label  subject`, with the detail below. */
interface Entry {
  line: number;
  kind: Outcome | Severity;
  label: string;
  subject: string;
  detail: string;
}

function siteEntry(site: Site, written: boolean, messages: string[]): Entry {
  const origin = site.modelOrigin === "" ? "" : `, from ${site.modelOrigin}`;
  return {
    line: site.line,
    kind: site.outcome,
    label: wording.outcomeLabel(site, written),
    subject: wording.modelsLabel(site) + origin,
    detail: messages.some((message) => message.includes(site.reason)) ? "" : sentence(site.reason),
  };
}

function findingEntry({ line, severity, rule, message, fixable }: Finding, written = false): Entry {
  const subject = fixable ? `${rule} (${written ? "fixed" : "fixable"})` : rule;
  return { line, kind: severity, label: severity, subject, detail: message };
}

function entryLines(place: string, entry: Entry, paint: ChalkInstance): string[] {
  const { kind, label, subject, detail } = entry;
  const [first = "", ...rest] = wrap(`${place}  ${label}  ${subject}`, WIDTH - 4);
  return [
    `  ${first.replace(label, paint[HUES[kind]].bold(label))}`,
    ...rest.map((line) => `    ${line}`),
    ...indented(detail, 4),
  ];
}

/** In order of line. Entries that would read the same are said once, with all their lines. */
function entriesBlock(entries: Entry[], paint: ChalkInstance): string[] {
  const alike = groupBy(
    entries.toSorted((a, b) => a.line - b.line),
    ({ label, subject, detail }) => `${label} ${subject} ${detail}`,
  );
  return [...alike.values()].flatMap((group) => {
    const numbers = group.map((entry) => entry.line).join(", ");
    return entryLines(`${group.length > 1 ? "lines" : "line"} ${numbers}`, group[0], paint);
  });
}

function hunkLines(hunk: Hunk, digits: number, paint: ChalkInstance): string[] {
  const hues = { " ": paint.dim, "-": paint.red, "+": paint.green };
  let number = hunk.oldStart;
  return hunk.lines.map(({ sign, text }) => {
    const gutter = (sign === "+" ? "" : String(++number)).padStart(digits);
    return `  ${paint.dim(gutter)} ${hues[sign](`${sign} ${codeLine(text)}`.trimEnd())}`.trimEnd();
  });
}

function diffBlocks(file: FileResult, paint: ChalkInstance): string[][] {
  const hunks = isChanged(file) ? hunksBetween(file.before, file.after, CONTEXT_LINES) : [];
  const digits = Math.max(3, String(hunks.at(-1)?.oldEnd ?? 0).length);
  return hunks.map((hunk) => hunkLines(hunk, digits, paint));
}

/** What the tool decides, then its diff, then what is left for a person. */
function fileBlocks(file: FileResult, written: boolean, paint: ChalkInstance): string[][] {
  const unfixed = file.findings.filter((finding) => !finding.fixable);
  const unfixedAt = groupBy(unfixed, (finding) => finding.line);
  const sites = file.sites.map((site) => {
    const messages = unfixedAt.get(site.line)?.map((finding) => finding.message);
    return siteEntry(site, written, messages ?? []);
  });
  // An edited site already says what its own finding would.
  const siteLines = new Set(sites.map((site) => site.line));
  const fixes = file.findings.filter((finding) => finding.fixable && !siteLines.has(finding.line));

  const decided = [
    ...sites.filter((site) => site.kind !== "needs-review"),
    ...fixes.map((finding) => findingEntry(finding, written)),
  ];
  const left = [
    ...sites.filter((site) => site.kind === "needs-review"),
    ...unfixed.map((finding) => findingEntry(finding)),
  ];
  const blocks = [
    entriesBlock(decided, paint),
    ...diffBlocks(file, paint),
    entriesBlock(left, paint),
  ];
  const [first = [], ...rest] = blocks.filter((block) => block.length > 0);
  return [[paint.bold.underline(visible(file.file)), ...first], ...rest];
}

/** Each heading stays on one line, for editors and for grep. */
function checkBlocks(run: RunResult, paint: ChalkInstance): string[][] {
  return remainingFindings(run).map((finding) => {
    const { kind, label, subject, detail } = findingEntry(finding);
    const place = paint.bold(`${visible(finding.file)}:${finding.line}:${finding.column}`);
    return [`${place}  ${paint[HUES[kind]].bold(label)}  ${subject}`, ...indented(detail, 4)];
  });
}

function notesBlock(run: RunResult, paint: ChalkInstance): string[] {
  const bullets = wording.notesOf(run).flatMap((note) => {
    const [first = "", ...rest] = indented(note, 4);
    return [`  - ${first.trimStart()}`, ...rest];
  });
  return bullets.length > 0 ? [paint.bold("Notes"), ...bullets] : [];
}

function closingBlocks(run: RunResult, context: ReportContext, paint: ChalkInstance): string[][] {
  const advise = ({ text, command }: wording.Advice, indent: number): string[] => [
    ...indented(`${text}:`, indent),
    `${" ".repeat(indent + 2)}${paint.cyan(visible(command))}`,
  ];
  const runTime = wording.runTimeAdvice(run, context);
  const next = wording.nextStep(run, context);
  return [
    [paint.bold(wording.countLine(run)), ...indented(wording.leftOutLine(run) ?? "", 0)],
    runTime ? [runTime.heading, ...runTime.choices.flatMap((choice) => advise(choice, 2))] : [],
    next ? advise(next, 0) : [],
  ];
}

export function render(run: RunResult, context: ReportContext): string {
  const paint = new Chalk({ level: context.colour ? 1 : 0 });
  const written = new Set(run.written);
  const body =
    context.mode === "check"
      ? checkBlocks(run, paint)
      : [
          ...run.files.flatMap((file) => fileBlocks(file, written.has(file.file), paint)),
          notesBlock(run, paint),
        ];
  return [...body, ...closingBlocks(run, context, paint)]
    .filter((block) => block.length > 0)
    .map(toText)
    .join("\n");
}
