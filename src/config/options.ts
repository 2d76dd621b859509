import type { Effort, EffortThresholds } from "../models/effort.js";
import type { ModelsConfig } from "../models/model.js";
import type { RootedGlob } from "../project/globs.js";
import type { Severity } from "../results.js";

export const FORMATS = ["text", "json", "patch", "markdown", "github", "sarif"] as const;
export type FormatName = (typeof FORMATS)[number];

export const FAIL_LEVELS = ["error", "warning", "never"] as const;
export type FailOn = (typeof FAIL_LEVELS)[number];

/** What a run does. Each has a flag or a config key of the same name. */
export interface Options {
  /** Paths are read from it and reported relative to it. By default, the process's. */
  cwd?: string;
  /**
   * Where the model is chosen at run time, add code that picks the form then.
   * By default it is on for a folder, and off for named files and for a text.
   */
  guard?: boolean;
  /** Where the model is chosen at run time, take it to be this one. */
  assumeModel?: string;
  /** Also move requests to another model. Each is `NEW`, `OLD=NEW` or `latest`. */
  targetModel?: string[];
  /** Use this level instead of one derived from the budget. */
  effort?: Effort;
  /** With `false`, `display: "summarized"` is never added. */
  display?: boolean;
  /** Also cover test code. */
  tests?: boolean;
  /** Also cover code fences in Markdown and MDX. */
  docs?: boolean;
  /** A plain glob starts from `cwd`. */
  exclude?: (string | RootedGlob)[];
  /** A file of the findings that the project already has, which pass. It starts from `cwd`. */
  baseline?: string | false;
  /** Severities, by rule name. */
  rules?: Record<string, Severity | "off">;
  /** The largest budget of each effort level. */
  effortThresholds?: Partial<EffortThresholds>;
  /** Extra capability rows, and aliases for opaque ids. */
  models?: ModelsConfig;
}

/** What a config file holds. */
export interface Config extends Options {
  format?: FormatName;
  failOn?: FailOn;
}

/** The later value wins, but exclusions add up. */
export function mergeOptions<Merged extends Options>(earlier: Merged, later: Merged): Merged {
  return { ...earlier, ...later, exclude: [...(earlier.exclude ?? []), ...(later.exclude ?? [])] };
}
