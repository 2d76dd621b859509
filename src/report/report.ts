import { isChanged, type RunResult } from "../api/run.js";
import { flagWords } from "../config/flags.js";
import type { FormatName, Options } from "../config/options.js";
import { NAME } from "../product.js";
import { summaryLine } from "./wording.js";

const WIDTH = 80;

/** How a suggested command differs from a preview with the run's own paths and flags. */
export interface Rerun extends Pick<Options, "guard" | "assumeModel" | "targetModel"> {
  paths?: string[];
  write?: boolean;
  check?: boolean;
  updateBaseline?: boolean;
}

export interface ReportOptions {
  /** `check` shows findings and no diff. By default, `write` if the run wrote, else `preview`. */
  mode?: "preview" | "check" | "write";
  colour?: boolean;
  /** The text report's width in columns; 80 by default. */
  width?: number;
  /** The run's options, so that the report knows its models and advises none of them again. */
  options?: Options;
  /** The shell command that repeats the run as a preview, to which suggested flags are added. */
  command?: string;
  /** Spells each suggested command, in place of `command`. */
  commandWith?: (changes: Rerun) => string;
  /** The way from the repository's root to the working directory, for GitHub's annotations. */
  rootPrefix?: string;
}

export type ReportContext = Required<Omit<ReportOptions, "command">>;
type Reporter = { render(run: RunResult, context: ReportContext): string };

const REPORTERS: Record<FormatName, () => Promise<Reporter>> = {
  text: () => import("./text/index.js"),
  json: () => import("./json.js"),
  patch: () => import("./patch.js"),
  markdown: () => import("./markdown.js"),
  github: () => import("./github.js"),
  sarif: () => import("./sarif.js"),
};

/** The count is then the whole report, and a hook that passes loads no reporter. */
function hasNothingToExplain(run: RunResult, { mode, options }: ReportContext): boolean {
  const { baseline, move } = run;
  if (move) return false;
  if (options.assumeModel !== undefined || baseline?.updated || baseline?.obsolete.length)
    return false;
  return run.files.every(
    (file) =>
      mode === "check" &&
      !isChanged(file) &&
      file.findings.length === 0 &&
      file.sites.every((site) => site.outcome === "kept" && site.code !== "unverified-guard"),
  );
}

export async function formatReport(
  run: RunResult,
  format: FormatName,
  given: ReportOptions = {},
): Promise<string> {
  const appended = ({ paths = [], ...flags }: Rerun): string =>
    [given.command ?? NAME, ...paths, ...flagWords(flags)].join(" ");
  const context: ReportContext = {
    mode: given.mode ?? (run.written.length > 0 ? "write" : "preview"),
    colour: given.colour ?? false,
    width: given.width ?? WIDTH,
    options: given.options ?? {},
    commandWith: given.commandWith ?? appended,
    rootPrefix: given.rootPrefix ?? "",
  };
  if (format === "text" && hasNothingToExplain(run, context)) return `${summaryLine(run)}\n`;
  return (await REPORTERS[format]()).render(run, context);
}
