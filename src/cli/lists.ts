import { RULES } from "../../transforms/index.js";
import type { Model } from "../models/model.js";
import type { Policy } from "../policy.js";
import { wrap } from "../report/columns.js";
import { toJson, toText, visible } from "../report/plain.js";

function columns(rows: string[][]): string[] {
  const width = (index: number): number => Math.max(...rows.map((row) => row[index]?.length ?? 0));
  return rows.map((row) =>
    visible(row.map((cell, index) => cell.padEnd(width(index))).join("  ")).trimEnd(),
  );
}

function status({ status, retiredOn, retiresOn }: Model): string {
  if (status === "retired") return `retired ${retiredOn ?? ""}`;
  return retiresOn === null ? status : `retires ${retiresOn}`;
}

export function listModels({ catalogue: { asOf, models } }: Policy, json: boolean): string {
  if (json) return toJson({ asOf, models });
  const rows = models.map((model) => [
    model.id,
    model.enabled,
    model.adaptive,
    model.effortLevels.filter((level) => level !== "low" && level !== "medium").join(",") || "-",
    status(model),
  ]);
  return toText([
    ...columns([["Model", "Manual", "Adaptive", "Top efforts", "Status"], ...rows]),
    "",
    `As of ${asOf}. A newer Claude id is taken to accept adaptive thinking only.`,
  ]);
}

export function listRules({ severities }: Policy, json: boolean): string {
  const rules = RULES.map(({ name, severity, summary, fix }) => {
    return { name, severity: severities[name] ?? severity, summary, fix };
  });
  if (json) return toJson({ rules });
  const indented = (text: string): string[] => wrap(text, 76).map((line) => `    ${line}`);
  return rules
    .map(({ name, severity, summary, fix }) => [
      `${name}  ${severity}`,
      ...indented(summary),
      ...(fix === undefined ? [] : indented(`Fix: ${fix}`)),
    ])
    .map(toText)
    .join("\n");
}
