/** A finding's words for an ESLint user, who has settings and no flags. */

import type { Options } from "../config/options.js";
import { NAME } from "../product.js";
import { explanationOf } from "../report/diagnostics.js";
import { visible } from "../report/plain.js";
import type { Finding, Site } from "../results.js";

export const PREFIX = "adaptive-thinking";

const SETTINGS = `settings["${PREFIX}"]`;
const FLAG = /(?<![\w-])--(no-)?(guard|display|assume-model|target-model|effort|tests|docs)\b/g;

function inSettings(text: string): string {
  return text.replace(FLAG, (_, negated: string | undefined, flag: string) => {
    const key = flag.replace("-model", "Model");
    return `${SETTINGS}.${key}${negated ? ": false" : ""}`;
  });
}

function advice(finding: Finding, site: Site | undefined, options: Options): string[] {
  if (finding.fixable) return [];
  if (finding.rule === "retired-model") {
    return [
      `To move the project, run npx ${NAME} --target-model ${finding.retiring?.[0] ?? "OLD"}=latest.`,
    ];
  }
  const choices = [
    site?.settledBy.includes("guard") && !options.guard && "guard: true",
    site?.settledBy.includes("assume-model") && !options.assumeModel && 'assumeModel: "MODEL_ID"',
  ].filter((choice) => typeof choice === "string");
  const ways = [
    // Neither ESLint nor its settings can edit another file.
    finding.fixableIn !== undefined && `run npx ${NAME} ${finding.fixableIn} --write`,
    choices.length > 0 && `put ${choices.join(" or ")} in ${SETTINGS}`,
  ].filter((way) => way !== false);
  return ways.length > 0 ? [`For a fix, ${ways.join(", or ")}.`] : [];
}

/** One line, since ESLint's formatters lay messages out in a table. */
export function messageFor(finding: Finding, sites: Site[], options: Options): string {
  const site = sites.find(({ line }) => line === finding.line);
  const explanation = explanationOf(finding).map((line) => inSettings(line.trim()));
  const text = explanation.join(" ").replace(/[^.]$/, "$&.");
  return visible([text, ...advice(finding, site, options)].join(" "));
}
