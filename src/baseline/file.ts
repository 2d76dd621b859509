/** The baseline's file format. */

import { readFileSync } from "node:fs";
import { causeOf, hasCode, UsageError } from "../util/errors.js";
import { parseJson } from "../util/parse-json.js";

const VERSION = 1;

/** One finding that the project already has. It holds no line, so that it lasts while code moves. */
export interface Entry {
  /** From the baseline's folder, with `/`. */
  file: string;
  rule: string;
  /** A finding that has become worse than this is new. */
  severity: "error" | "warning";
  /** A hash of the code that the finding points at. */
  fingerprint: string;
  /** A hash of the lines around it, which only tells like findings of one file apart. */
  context: string;
}

const KEYS = ["file", "rule", "severity", "fingerprint", "context"] as const;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// The config's validator is not used, because a hook would have to load it on every commit.
function checkEntry(entry: unknown, index: number): Entry {
  if (!isRecord(entry)) throw new Error(`findings.${index} must be an object`);
  const missing = KEYS.find((key) => typeof entry[key] !== "string");
  if (missing) throw new Error(`findings.${index}.${missing} must be a string`);
  if (entry.severity !== "error" && entry.severity !== "warning") {
    throw new Error(`findings.${index}.severity must be "error" or "warning"`);
  }
  return entry as unknown as Entry;
}

function parse(text: string): Entry[] {
  if (/^<{7} /m.test(text)) throw new Error("it has a merge conflict");
  const data = parseJson(text);
  if (!isRecord(data) || typeof data.version !== "number") {
    throw new Error('it is not a baseline, which has a "version" and "findings"');
  }
  if (data.version !== VERSION) {
    throw new Error(`its format is version ${data.version}, and this release reads ${VERSION}`);
  }
  if (!Array.isArray(data.findings)) throw new Error('"findings" must be a list');
  return data.findings.map(checkEntry);
}

export interface BaselineFile {
  /** `undefined` when the file is not there yet. */
  text: string | undefined;
  entries: Entry[];
}

/** Throws a `UsageError` that starts with `label`. With `mayBeNew` it may be missing or empty. */
export function readBaseline(path: string, label: string, mayBeNew: boolean): BaselineFile {
  let text: string | undefined;
  try {
    text = readFileSync(path, "utf8");
    if (text.trim() !== "") return { text, entries: parse(text) };
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw new UsageError(`${label}: ${causeOf(error)}`);
  }
  if (mayBeNew) return { text, entries: [] };
  const state = text === undefined ? "no such file" : "it is empty";
  throw new UsageError(`${label}: ${state}; --update-baseline writes it`);
}

/** The order is the same on every machine, and does not follow the lines. */
export function baselineText(entries: Entry[]): string {
  const findings = entries
    .map((entry) => ({ entry, order: KEYS.map((key) => entry[key]).join("\0") }))
    .sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order))
    .map(({ entry }) => Object.fromEntries(KEYS.map((key) => [key, entry[key]])));
  return `${JSON.stringify({ version: VERSION, findings }, undefined, 2)}\n`;
}
