/** jscodeshift finds and writes the files. Its parser and printer are never used. */

import { isUtf8 } from "node:buffer";
import { loadConfig } from "../api/config.js";
import { isCovered, migrateText } from "../api/text.js";
import { checkConfig } from "../config/check.js";
import { type Config, mergeOptions } from "../config/options.js";
import { readBytes } from "../project/read.js";
import { explanationOf } from "../report/diagnostics.js";
import { visible } from "../report/plain.js";

const FLAGS = ["guard", "assume-model", "target-model", "effort", "display", "tests", "docs"];

/** jscodeshift passes its own options too, and leaves unknown ones as they were spelt. */
function optionsFrom(given: Record<string, unknown>): Config {
  const data: Record<string, unknown> = {};
  for (const flag of FLAGS) {
    const key = flag.replace("-model", "Model");
    const value = given[flag] ?? given[key];
    if (value !== undefined) data[key] = value;
  }
  if (given.exclude !== undefined) data.exclude = [given.exclude].flat();
  return checkConfig({ label: "options", folder: process.cwd(), data });
}

let options: Promise<Config> | undefined;

export async function transform(
  { path, source }: { path: string; source: string },
  api: { report(message: string): void },
  given: Record<string, unknown>,
): Promise<string | undefined> {
  options ??= loadConfig().then((config) => mergeOptions(config, optionsFrom(given)));
  if (!isCovered(path, await options)) return undefined;

  const { after, findings } = await migrateText(source, path, await options);
  // jscodeshift has already replaced the bytes that it could not decode, and would write that.
  if (after !== source && source.includes("\uFFFD") && !isUtf8(readBytes(path) ?? Buffer.of())) {
    api.report("warning not-analysed: it is not UTF-8");
    return undefined;
  }
  for (const finding of findings.filter(({ fixable }) => !fixable)) {
    const { line, severity, rule } = finding;
    api.report(
      `line ${line} ${severity} ${rule}: ${explanationOf(finding).map(visible).join("\n")}`,
    );
  }
  return after;
}
