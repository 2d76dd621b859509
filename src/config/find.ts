import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ancestors, pathFrom } from "../project/paths.js";
import { causeOf, UsageError } from "../util/errors.js";
import { parseJson } from "../util/parse-json.js";

const CONFIG_FILE = "adaptive-thinking.config.json";
const PACKAGE_KEY = "adaptiveThinking";

/** A config that has been read but not checked. */
export interface ConfigSource {
  /** How a message names it. */
  label: string;
  folder: string;
  data: unknown;
}

function read(path: string, cwd: string): ConfigSource | undefined {
  const [label, folder] = [pathFrom(cwd, path), dirname(path)];
  try {
    const text = readFileSync(path, "utf8");
    if (basename(path) !== "package.json") return { label, folder, data: parseJson(text) };
    // A manifest that holds no config is not ours to judge.
    if (!text.includes(`"${PACKAGE_KEY}"`)) return undefined;
    const data = (parseJson(text) as Record<string, unknown>)[PACKAGE_KEY];
    return data === undefined ? undefined : { label: `${label} (${PACKAGE_KEY})`, folder, data };
  } catch (error) {
    throw new UsageError(`${label}: ${causeOf(error)}`);
  }
}

/** The named file, or else the nearest config at or above `cwd`. */
export function findConfig(cwd: string, file?: string): ConfigSource | undefined {
  if (file !== undefined) {
    const source = read(resolve(cwd, file), cwd);
    if (!source) throw new UsageError(`${file}: it has no ${PACKAGE_KEY} key`);
    return source;
  }
  for (const folder of ancestors(cwd)) {
    for (const path of [join(folder, CONFIG_FILE), join(folder, "package.json")]) {
      const source = existsSync(path) ? read(path, cwd) : undefined;
      if (source) return source;
    }
  }
  return undefined;
}
