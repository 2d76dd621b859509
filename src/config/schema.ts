import * as z from "zod/mini";
import { EFFORTS } from "../models/effort.js";
import { FAIL_LEVELS, FORMATS } from "./options.js";
import { RULE_NAMES } from "./rule-names.js";

/** Descriptions for editors, which reach them through the JSON Schema. */
export const descriptions = z.registry<{ description: string }>();

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  const field = z.optional(schema);
  descriptions.add(field, { description });
  return field;
}

const text = z.string().check(z.minLength(1));
const date = z.nullable(z.iso.date());
const effort = z.enum(EFFORTS);
const budget = z.int().check(z.nonnegative());

const limits = {
  low: optional(budget, "The largest budget that becomes low effort."),
  medium: optional(budget, "The largest budget that becomes medium effort."),
  high: optional(budget, "The largest budget that becomes high effort. Above it is xhigh."),
};

const capabilities = z.object({
  enabled: z.enum(["ok", "deprecated", "rejected"]),
  adaptive: z.enum(["ok", "rejected"]),
  disabled: z.nullable(z.enum(["ok", "up-to-high", "rejected"])),
  betweenTools: z.enum(["ok", "up-to-high", "rejected"]),
  noThinkingField: z.enum(["adaptive", "off"]),
  effortLevels: z.array(effort),
  defaultEffort: z.nullable(effort),
  defaultDisplay: z.nullable(z.enum(["omitted", "summarized"])),
  sampling: z.enum(["ok", "restricted-with-thinking", "non-default-rejected"]),
  forcedToolChoice: z.enum(["ok", "not-with-manual", "rejected"]),
  prefill: z.enum(["ok", "not-with-thinking", "rejected"]),
  manualInterleaving: z.nullable(z.enum(["beta-header", "beta-header-deprecated", "none", "n/a"])),
  priorTurnThinking: z.enum(["kept", "stripped", "n/a"]),
  status: z.enum(["active", "deprecated", "retired"]),
  deprecatedOn: date,
  retiredOn: date,
  retiresOn: date,
  aliases: z.array(text),
  datedIds: z.array(text),
  bedrockIds: z.array(text),
  bedrockProfiles: z.nullable(z.array(text)),
  vertexId: z.nullable(text),
});

const row = z.strictObject({ like: text, ...z.partial(capabilities).shape });
const severity = z.enum(["error", "warning", "note", "off"]);

type Summaries = Partial<Record<string, string>>;

const severities = (summaries: Summaries) =>
  z.strictObject(
    Object.fromEntries(
      RULE_NAMES.map((name) => [name, optional(severity, summaries[name] ?? name)]),
    ),
  );

/** Only the published schema needs the summaries of the rules. */
export const configSchema = (summaries: Summaries = {}) =>
  z.strictObject({
    $schema: z.optional(z.string()),
    guard: optional(
      z.boolean(),
      "Where the model is chosen at run time, add code that picks the form then. By default on for a folder, and off for named files.",
    ),
    assumeModel: optional(text, "Take a model chosen at run time to be this one."),
    targetModel: optional(z.union([text, z.array(text)]), "Move requests: NEW, OLD=NEW or latest."),
    effort: optional(effort, "Use this level instead of one derived from the budget."),
    display: optional(z.boolean(), 'With false, display: "summarized" is never added.'),
    format: optional(z.enum(FORMATS), "The report's format."),
    failOn: optional(z.enum(FAIL_LEVELS), "The lowest severity that makes a run exit with 1."),
    tests: optional(z.boolean(), "Also cover test code."),
    docs: optional(z.boolean(), "Also cover code fences in Markdown and MDX."),
    exclude: optional(z.array(text), "Globs to leave out, from this file's folder."),
    baseline: optional(text, "A file of the findings that pass, from this file's folder."),
    rules: optional(severities(summaries), "Severities, by rule."),
    effortThresholds: optional(
      z.strictObject({
        ...limits,
        models: optional(
          z.record(z.string(), z.strictObject(limits)),
          "Other limits, by model id.",
        ),
      }),
      "How a budget becomes an effort level.",
    ),
    models: optional(
      z.record(z.string(), z.union([text, row])),
      "For each id, the known id that it stands for, or a row that says how it differs from one.",
    ),
  });
