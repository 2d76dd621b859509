import type { Location, Log, Region, ReportingDescriptor, Result } from "sarif";
import { RULES } from "../../transforms/index.js";
import { remainingFindings, type RunResult } from "../api/run.js";
import { fingerprintsIn } from "../baseline/fingerprint.js";
import type { Rule } from "../engine/rule.js";
import { NAME, VERSION } from "../product.js";
import type { Finding } from "../results.js";
import { explanationOf } from "./diagnostics.js";
import { sentence, toJson } from "./plain.js";

const SCHEMA =
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** In SARIF, square brackets start a link and braces a placeholder. */
const message = (text: string): { text: string } => ({
  text: text.replace(/[[\]]/g, "\\$&").replace(/\{\d+\}/g, "{$&}"),
});

function location(file: string, region: Region): Location {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } };
}

/** They outlast moved lines. Like findings of one file are told apart by their order. */
function fingerprintsOf(run: RunResult): Map<Finding, string> {
  const fingerprints = new Map<Finding, string>();
  for (const { before, findings } of run.files) {
    const fingerprintOf = fingerprintsIn(before);
    const seen = new Map<string, number>();
    for (const finding of findings) {
      const key = `${finding.rule}:${fingerprintOf(finding).fingerprint}`;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      fingerprints.set(finding, `${finding.file}:${key}:${seen.get(key)}`);
    }
  }
  return fingerprints;
}

function result(finding: Finding, fingerprint: string): Result {
  const {
    file,
    line: startLine,
    column: startColumn,
    endLine,
    endColumn,
    obstacles = [],
  } = finding;
  const relatedLocations = obstacles.flatMap(({ line, ...obstacle }, id) =>
    line === undefined
      ? []
      : {
          id,
          ...location(obstacle.file ?? file, { startLine: line }),
          message: message(obstacle.message),
        },
  );
  return {
    ruleId: finding.rule,
    ruleIndex: RULES.findIndex((rule) => rule.name === finding.rule),
    level: finding.severity,
    message: message(explanationOf(finding).join("\n")),
    locations: [location(file, { startLine, startColumn, endLine, endColumn })],
    ...(relatedLocations.length > 0 && { relatedLocations }),
    partialFingerprints: { "findingCode/v1": fingerprint },
    properties: { fixable: finding.fixable },
  };
}

function descriptor({ name, severity, summary, fix }: Rule): ReportingDescriptor {
  const help = (code: (text: string) => string): string =>
    [
      sentence(summary),
      fix === undefined
        ? "It has no automatic fix: each finding says what to write."
        : `${code(`${NAME} --write`)} fixes it where that is certainly right (${fix}). Otherwise the finding says what stands in the way, and what to write.`,
      `To accept a finding, put ${code(`adaptive-thinking-ignore ${name}: REASON`)} in a comment on its line or the line above.`,
    ].join("\n\n");
  return {
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: sentence(summary) },
    help: { text: help((text) => `"${text}"`), markdown: help((text) => `\`${text}\``) },
    defaultConfiguration: { level: severity },
  };
}

export function render(run: RunResult): string {
  const fingerprints = fingerprintsOf(run);
  const log: Log = {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: NAME, version: VERSION, rules: RULES.map(descriptor) } },
        columnKind: "utf16CodeUnits",
        results: remainingFindings(run).map((one) => result(one, fingerprints.get(one) ?? "")),
      },
    ],
  };
  return toJson(log);
}
