/** The keys that a help text says to write, spelt as the file's language spells them. */

import { moduleOf } from "../analysis/names/program.js";
import type { Dialect } from "../dialects/dialect.js";
import type { Node } from "../languages/core/forms.js";
import type { LanguageName } from "../languages/core/language.js";
import type { Effort } from "../models/effort.js";
import { effortKeys } from "../rewrite/in-place/attachment.js";

interface Keys {
  [key: string]: string | Keys;
}

interface Spelling {
  entry(key: string, value: string): string;
  record(entries: string): string;
  /** Between the entries that have a line each, if not a comma. */
  separator?: string;
}

const BARE: Spelling = {
  entry: (key, value) => `${key}: ${value}`,
  record: (entries) => `{ ${entries} }`,
};

/** A typed SDK has its own constructors, for which the request's JSON is the guide. */
const AS_JSON: Spelling = {
  entry: (key, value) => `"${key}": ${value}`,
  record: (entries) => `{${entries}}`,
};

const SPELLINGS: Partial<Record<LanguageName, Spelling>> = {
  javascript: BARE,
  ruby: BARE,
  yaml: { ...BARE, separator: "" },
  toml: { ...BARE, entry: (key, value) => `${key} = ${value}`, separator: "" },
  php: { entry: (key, value) => `"${key}" => ${value}`, record: (entries) => `[${entries}]` },
};

const nested = (path: readonly string[], value: string | Keys): Keys =>
  path.reduceRight<string | Keys>((inner, key) => ({ [key]: inner }), value) as Keys;

/** A line for each key. Without `near`, it is JSON. */
export function snippet(keys: Keys, near?: Node): string {
  const spelling = (near && SPELLINGS[moduleOf(near).language.name]) ?? AS_JSON;
  const entries = (record: Keys): string[] =>
    Object.entries(record).map(([key, value]) =>
      spelling.entry(
        key,
        typeof value === "string" ? `"${value}"` : spelling.record(entries(value).join(", ")),
      ),
    );
  return entries(keys).join(`${spelling.separator ?? ","}\n`);
}

/** Adaptive thinking in the library's own keys where those are known, and else in the API's. */
export function adaptiveSnippet(
  dialect: Dialect | undefined,
  { effort, display }: { effort: Effort; display?: boolean },
  near?: Node,
): string {
  const own = dialect && !dialect.typed && !dialect.unconfirmed ? dialect : undefined;
  const key = own?.thinking.at(-1) ?? "thinking";
  const [outer = "", ...inner] = own ? effortKeys(own) : ["output_config", "effort"];
  const thinking = {
    type: "adaptive",
    ...(display && { display: "summarized" }),
    ...(outer === key && nested(inner, effort)),
  };
  return snippet(
    { [key]: thinking, ...(outer !== key && nested([outer, ...inner], effort)) },
    near,
  );
}
