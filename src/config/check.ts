import { resolve } from "node:path";
import { closest } from "fastest-levenshtein";
import type { $ZodIssue } from "zod/v4/core";
import english from "zod/v4/locales/en.js";
import { UsageError } from "../util/errors.js";
import type { ConfigSource } from "./find.js";
import type { Config } from "./options.js";
import { toPolicy } from "./policy.js";
import { RULE_NAMES } from "./rule-names.js";
import { configSchema } from "./schema.js";

/** By the path of the object that may have them. */
type KnownKeys = Record<string, string[] | undefined>;

function describe(issue: $ZodIssue, keys: KnownKeys, outer: PropertyKey[] = []): string {
  const path = [...outer, ...issue.path].map(String);
  if (issue.code === "invalid_union") {
    // The branch that the user meant is the one that got past the value's type.
    const meant = issue.errors
      .flat()
      .find((one) => one.path.length > 0 || one.code !== "invalid_type");
    const inner = meant ?? issue.errors[0]?.[0];
    if (inner) return describe(inner, keys, path);
  }
  if (issue.code !== "unrecognized_keys")
    return `${path.join(".") || "the config"}: ${issue.message}`;

  const [key = ""] = issue.keys;
  const name = [...path, key].join(".");
  if (name === "write" || name === "check") return `${name}: it can only be given as --${name}`;
  if (name === "updateBaseline") return `${name}: it can only be given as --update-baseline`;
  const known = keys[path.join(".")];
  return `${name}: unknown key${known ? `; the nearest is ${closest(key, known)}` : ""}`;
}

function parse({ data, folder }: ConfigSource): Config {
  const schema = configSchema();
  const keys = { "": Object.keys(schema.shape), rules: RULE_NAMES };
  const parsed = schema.safeParse(data, { error: english().localeError });
  if (!parsed.success)
    throw new UsageError(
      parsed.error.issues
        .slice(0, 3)
        .map((one) => describe(one, keys))
        .join("; "),
    );
  const { $schema: _, targetModel, exclude, baseline, rules, ...rest } = parsed.data;
  return {
    ...rest,
    ...(targetModel !== undefined && { targetModel: [targetModel].flat() }),
    ...(exclude && { exclude: exclude.map((glob) => ({ glob, root: folder })) }),
    ...(baseline && { baseline: resolve(folder, baseline) }),
    ...(rules && { rules: rules as Config["rules"] }),
  };
}

/** Throws a `UsageError` that names the file and the key. */
export function checkConfig(source: ConfigSource): Config {
  try {
    const config = parse(source);
    toPolicy(config);
    return config;
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${source.label}: ${error.message}`) : error;
  }
}
