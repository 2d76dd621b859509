import { isApplied, isChanged, remainingFindings, type RunResult } from "../api/run.js";
import { type Catalogue, createCatalogue } from "../models/catalogue.js";
import {
  type Diagnostic,
  diagnosticsOf,
  explanationOf,
  headlineOf,
  helpOf,
  modelOf,
  obstaclesOf,
  placeOf,
  rejectorsOf,
} from "./diagnostics.js";
import { frameOf } from "./frame.js";
import { bullets, codeBlock, codeSpan, prose, section, table, task } from "./markdown-syntax.js";
import { unifiedDiff } from "./patch.js";
import { codeLine, sentence, toText, visible } from "./plain.js";
import type { ReportContext } from "./report.js";
import { otherSteps, type Step } from "./steps.js";
import { verdictRows } from "./verdict.js";
import * as wording from "./wording.js";

const CODE_WIDTH = 160;

function sitesTable(run: RunResult): string {
  const applied = isApplied(run);
  const rows = run.files
    .flatMap((file) => file.sites)
    .map((site) => [
      `${site.file}:${site.line}`,
      wording.outcomeLabel(site, applied(site.file)),
      wording.modelsLabel(site),
      site.outcome === "needs-review" ? "See what is left." : sentence(site.reason),
    ]);
  return table(["Site", "Outcome", "Model", "Why"], rows);
}

function findingTitle({ finding, rules }: Diagnostic): string {
  return `${codeSpan(placeOf(finding))}: ${prose(headlineOf(finding))} (${[finding.severity, ...rules.map(codeSpan)].join(", ")})`;
}

/** It stands alone, so that it can be handed to someone who sees nothing else. */
function findingTask(diagnostic: Diagnostic, catalogue: Catalogue): string {
  const { finding, lines } = diagnostic;
  const [model, help] = [modelOf(diagnostic), helpOf(finding)];
  const language = /\.(\w+)$/.exec(finding.file)?.[1] ?? "";
  const frame = frameOf(finding, lines, CODE_WIDTH).map((row) => (row.number ? row.text : "…"));
  const rejectors = rejectorsOf(finding, catalogue);
  const facts = [
    ...(rejectors === undefined ? [] : [`Rejected by: ${rejectors}`]),
    ...(model === undefined ? [] : [`Model: ${model}`]),
    ...obstaclesOf(finding).map((obstacle) => `Not fixed: ${obstacle}`),
  ];
  return task(findingTitle(diagnostic), [
    frame.length > 0 ? codeBlock(language, toText(frame)) : "",
    bullets(facts.map(prose)),
    help ? `**To do:** ${prose(help.text)}` : "",
    help?.code.length ? codeBlock("", toText(help.code.map(visible))) : "",
  ]);
}

const shell = (command: string): string => codeBlock("sh", `${visible(command)}\n`);

function taskList(run: RunResult, { mode, options, commandWith }: ReportContext): string {
  const catalogue = createCatalogue(options.models);
  const diagnostics = diagnosticsOf(run).filter(
    ({ finding }) => finding.severity !== "note" || finding.fixable,
  );
  if (diagnostics.length === 0) return "";
  const fixable = diagnostics.filter(({ finding }) => finding.fixable);
  const apply = task("Apply the automatic fixes.", [
    shell(commandWith({ write: true })),
    // Elsewhere the table and the diff have shown them.
    mode === "check" ? bullets(fixable.map(findingTitle)) : "",
  ]);
  return [
    ...(run.files.some(isChanged)
      ? ["Line numbers are those from before the automatic fixes."]
      : []),
    ...(fixable.length > 0 ? [apply] : []),
    ...diagnostics
      .filter(({ finding }) => !finding.fixable)
      .map((one) => findingTask(one, catalogue)),
    task("Run the project's tests, and then this check, which must exit with 0.", [
      shell(commandWith({ check: true })),
      "To accept a finding as it is, put `adaptive-thinking-ignore RULE: REASON` in a comment on its line or the line above.",
    ]),
  ].join("\n\n");
}

function notes(run: RunResult, { mode }: ReportContext): string {
  const findings = remainingFindings(run)
    .filter((finding) => finding.severity === "note" && !finding.fixable)
    .map((one) => `${codeSpan(placeOf(one))}: ${prose(explanationOf(one).join(" "))}`);
  return bullets([...findings, ...(mode === "check" ? [] : wording.notesOf(run).map(prose))]);
}

function diff(run: RunResult): string {
  const diffs = run.files
    .filter(isChanged)
    .map((file) => unifiedDiff(file, (line) => `${codeLine(line)}\n`));
  return diffs.length > 0 ? codeBlock("diff", diffs.join("")) : "";
}

function step({ text, command }: Step): string {
  return command === undefined ? prose(sentence(text)) : `${prose(text)}:\n\n${shell(command)}`;
}

export function render(run: RunResult, context: ReportContext): string {
  const shown = context.mode !== "check";
  const verdict = verdictRows(run, context.options);
  const blocks = [
    "## Adaptive thinking",
    prose(wording.summaryLine(run)),
    bullets(verdict.map(({ label, text }) => `**${label}:** ${prose(text)}`)),
    section("What is left", taskList(run, context)),
    section("Other commands", otherSteps(run, context).map(step).join("\n\n")),
    shown ? section("Sites", sitesTable(run)) : "",
    shown ? section("Diff", diff(run)) : "",
    section("Notes", notes(run, context)),
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}
