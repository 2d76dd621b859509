/** The edits, then what is left for a person, then the answer and what to run next. */

import { Chalk } from "chalk";
import { isFixed, type RunResult } from "../../api/run.js";
import { createCatalogue } from "../../models/catalogue.js";
import { hanging, wrap } from "../columns.js";
import { diagnosticsOf } from "../diagnostics.js";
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
  const [written, fixed] = [new Set(run.written), isFixed(run)];
  return run.files
    .toSorted((a, b) => Number(b.added ?? false) - Number(a.added ?? false))
    .flatMap((file) => changeBlocks(file, written.has(file.file), fixed, style));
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

/** A command stays on one line, to be copied. */
function stepLines({ text, command }: Step, { paint, width }: Style): Block {
  if (command === undefined) return wrap(sentence(text), width);
  return [...wrap(`${text}:`, width), `  ${paint.cyan(visible(command))}`];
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
    summaryBlock(run, verdictRows(run, context.options), style),
    nextSteps(run, context).flatMap((step) => stepLines(step, style)),
  ]
    .filter((block) => block.length > 0)
    .map(toText)
    .join("\n");
}
