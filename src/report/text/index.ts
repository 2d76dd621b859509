/** The edits, then what is left for a person, then the answer and what to run next. */

import { Chalk } from "chalk";
import { isApplied, isFixed, type RunResult } from "../../api/run.js";
import { createCatalogue } from "../../models/catalogue.js";
import { hanging, wrap } from "../columns.js";
import { type Diagnostic, diagnosticsOf } from "../diagnostics.js";
import { sentence, toText, visible } from "../plain.js";
import type { ReportContext } from "../report.js";
import { nextSteps, type Step } from "../steps.js";
import { type VerdictRow, verdictRows } from "../verdict.js";
import { notesOf, summaryLines } from "../wording.js";
import { changeBlocks } from "./changes.js";
import { findingBlocks } from "./findings.js";
import { type Block, HUES, type Style } from "./style.js";

/** An added file is long and holds no surprise, so it goes where it scrolls away first. */
function changesBlocks(run: RunResult, style: Style): Block[] {
  const [applied, fixed] = [isApplied(run), isFixed(run)];
  return run.files
    .toSorted((a, b) => Number(b.added ?? false) - Number(a.added ?? false))
    .flatMap((file) => changeBlocks(file, applied(file.file), fixed, style));
}

function notesBlock(run: RunResult, { paint, width }: Style): Block {
  const bullets = notesOf(run).flatMap((note) => hanging("  - ", note, width));
  return bullets.length > 0 ? [paint.bold("Notes"), ...bullets] : [];
}

function summaryBlock(run: RunResult, rows: VerdictRow[], { paint, width }: Style): Block {
  const [counts = "", ...others] = summaryLines(run);
  const labelWidth = Math.max(...rows.map(({ label }) => label.length));
  return [
    ...(counts.length > width ? counts.split(/(?<=;) /) : [counts])
      .flatMap((part) => wrap(part, width))
      .map((line) => paint.bold(line)),
    ...rows.flatMap(({ label, tone, text }, index) => {
      const shown = label === rows[index - 1]?.label ? "" : label;
      return hanging(`  ${shown.padEnd(labelWidth)}  `, text, width, paint[HUES[tone]]);
    }),
    ...others.flatMap((line) => wrap(line, width)),
  ];
}

function suppressionBlock(diagnostics: Diagnostic[], { paint, width }: Style): Block {
  const text = "To accept a finding, put a comment above it: adaptive-thinking-ignore RULE";
  const isLeft = diagnostics.some(
    ({ finding }) => finding.severity !== "note" && !finding.fixable && !finding.fixableIn,
  );
  return isLeft ? wrap(text, width).map((line) => paint.dim(line)) : [];
}

/** A command stays on one line, to be copied. What leads up to it stands with it. */
function stepBlocks(steps: Step[], { paint, width }: Style): Block[] {
  const blocks: Block[] = [[]];
  for (const { text, command } of steps) {
    blocks.at(-1)?.push(...wrap(command === undefined ? sentence(text) : `${text}:`, width));
    if (command === undefined) continue;
    blocks.at(-1)?.push(`  ${paint.cyan(visible(command))}`);
    blocks.push([]);
  }
  return blocks;
}

export function render(run: RunResult, context: ReportContext): string {
  const style = {
    paint: new Chalk({ level: context.colour ? 1 : 0 }),
    width: context.width,
    catalogue: createCatalogue(context.options.models),
  };
  const diagnostics = diagnosticsOf(run);
  const body =
    context.mode === "check"
      ? findingBlocks(diagnostics, style)
      : [
          ...changesBlocks(run, style),
          notesBlock(run, style),
          ...findingBlocks(
            diagnostics.filter(({ finding }) => !finding.fixable),
            style,
          ),
        ];
  return [
    ...body,
    suppressionBlock(diagnostics, style),
    summaryBlock(run, verdictRows(run, context.options), style),
    ...stepBlocks(nextSteps(run, context), style),
  ]
    .filter((block) => block.length > 0)
    .map(toText)
    .join("\n");
}
