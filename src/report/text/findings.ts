/** Findings as rustc lays them out: a headline, the code with carets, what is in the way, and help. */

import { groupBy } from "../../util/group-by.js";
import { hanging, widthOf } from "../columns.js";
import {
  type Diagnostic,
  headlineOf,
  helpOf,
  modelOf,
  obstaclesOf,
  placeOf,
  rejectorsOf,
} from "../diagnostics.js";
import { frameOf, MOST_LINES } from "../frame.js";
import { visible } from "../plain.js";
import { type Block, HUES, type Style } from "./style.js";

function frameLines(
  { finding, lines }: Diagnostic,
  digits: number,
  { paint, width }: Style,
): Block {
  const row = (number: number | string, text: string): string =>
    `${paint.dim(`${String(number).padStart(digits)} |`)} ${text}`.trimEnd();
  const hue = paint[HUES[finding.severity]].bold;
  return frameOf(finding, lines, width - digits - 3).flatMap(({ number, text, carets }) => [
    number === undefined ? row("", paint.dim("…")) : row(number, text),
    ...(carets === ""
      ? []
      : [
          row(
            "",
            carets.replace(/\^+/, (marks) => hue(marks)),
          ),
        ]),
  ]);
}

/** `helped` has the place where each piece of code to write was first shown. */
function groupBlock(
  group: [Diagnostic, ...Diagnostic[]],
  helped: Map<string, string>,
  style: Style,
): Block {
  const { paint, width } = style;
  const [{ finding }] = group;
  const digits = group.reduce(
    (most, one) => Math.max(most, String(one.finding.line + MOST_LINES).length),
    2,
  );
  const margin = " ".repeat(digits);
  const fact = (label: string, text: string): Block =>
    hanging(`${margin} = ${label}: `, text, width, (start) =>
      start.replace(label, paint.bold(label)),
    );

  function helpLines(): Block {
    const help = helpOf(finding);
    if (!help) return [];
    const earlier = help.code.length > 2 ? helped.get(finding.help ?? "") : undefined;
    if (earlier !== undefined) return fact("help", `as for ${earlier}, above`);
    helped.set(finding.help ?? "", placeOf(finding));
    const code = help.code.map((line) => `${margin}     ${paint.cyan(visible(line))}`.trimEnd());
    return [...fact("help", help.text), ...code];
  }

  const [model, rejectors] = [modelOf(group[0]), rejectorsOf(finding, style.catalogue)];
  const headline = hanging(
    `${finding.severity}: `,
    headlineOf(finding),
    width,
    paint[HUES[finding.severity]],
  );
  const arrowOf = ({ finding: one }: Diagnostic): string =>
    `${visible(placeOf(one))}:${one.column}`;
  const tags = [...group[0].rules, ...(finding.fixable ? ["fixable"] : [])].join(", ");
  const tagsFit = widthOf(`${margin}--> ${arrowOf(group[0])}  [${tags}]`) <= width;
  return [
    ...headline.map((line) => paint.bold(line)),
    ...group.flatMap((diagnostic, index) => [
      `${margin}${paint.dim("-->")} ${arrowOf(diagnostic)}${index === 0 && tagsFit ? `  ${paint.dim(`[${tags}]`)}` : ""}`,
      ...frameLines(diagnostic, digits, style),
    ]),
    ...(tagsFit ? [] : fact("rule", tags)),
    ...(rejectors === undefined ? [] : fact("rejected by", rejectors)),
    ...(model === undefined ? [] : fact("model", model)),
    ...obstaclesOf(finding).flatMap((obstacle) => fact("not fixed", obstacle)),
    ...helpLines(),
  ];
}

/** Findings that would read the same share one headline and one help. */
export function findingBlocks(diagnostics: Diagnostic[], style: Style): Block[] {
  const alike = groupBy(diagnostics, (diagnostic) => {
    const { rule, severity, message, fixable } = diagnostic.finding;
    const help = helpOf(diagnostic.finding);
    const facts = [
      modelOf(diagnostic),
      obstaclesOf(diagnostic.finding),
      diagnostic.finding.rejectedBy,
    ];
    return JSON.stringify([rule, severity, message, help, fixable, facts]);
  });
  const helped = new Map<string, string>();
  return [...alike.values()].map((group) => groupBlock(group, helped, style));
}
