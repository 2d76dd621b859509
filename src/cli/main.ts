import { loadConfig } from "../api/config.js";
import { migratePaths } from "../api/paths.js";
import { type RunResult, summarise } from "../api/run.js";
import { flagName } from "../config/flags.js";
import { type Config, type FailOn, mergeOptions } from "../config/options.js";
import { toPolicy } from "../config/policy.js";
import { isScript, mayHoldScript } from "../project/names.js";
import { pathFrom } from "../project/paths.js";
import { formatReport, type ReportOptions } from "../report/report.js";
import { summaryLine } from "../report/wording.js";
import { causeOf, UsageError } from "../util/errors.js";
import { type Arguments, parseArguments } from "./arguments.js";
import { commandWith } from "./command.js";
import { writeStepSummary } from "./github.js";
import { complain, print, reportWidth, stderr, wantsColour } from "./output.js";
import { createProgressLine } from "./progress.js";
import { rerunIfOutOfAddresses } from "./v8.js";

/** Told, as files go by, whether what comes next is analysis that loads no code cache. */
type OnAnalysis = (expected: boolean) => void;

function exitCode(run: RunResult, failOn: FailOn): number {
  if (run.failedWrites.length > 0) return 2;
  const { error, warning } = summarise(run).findings;
  return { error, warning: error + warning, never: 0 }[failOn] > 0 ? 1 : 0;
}

async function report(run: RunResult, given: Arguments, config: Config): Promise<void> {
  const { format = "text" } = config;
  const { check, write, updateBaseline } = given.flags;
  const { GITHUB_WORKSPACE, GITHUB_STEP_SUMMARY } = process.env;
  const options: ReportOptions = {
    mode: write ? "write" : check || updateBaseline ? "check" : "preview",
    colour: wantsColour(),
    width: reportWidth(),
    options: config,
    commandWith: (changes) => commandWith(given, run, changes),
    rootPrefix: GITHUB_WORKSPACE ? pathFrom(GITHUB_WORKSPACE, process.cwd()) : "",
  };
  await print(await formatReport(run, format, options));
  // A patch has no place for what was left undone.
  if (format === "patch") stderr().write(`${summaryLine(run)}\n`);
  if (format === "github" && GITHUB_STEP_SUMMARY) {
    await writeStepSummary(GITHUB_STEP_SUMMARY, run, options);
  }
}

async function execute(given: Arguments, onAnalysis: OnAnalysis): Promise<number> {
  const { paths, flags } = given;
  const options = mergeOptions(await loadConfig({ file: flags.config }), flags);
  const settings = toPolicy(options, flagName);
  if (flags.listModels || flags.listRules) {
    const { listModels, listRules } = await import("./lists.js");
    await print((flags.listModels ? listModels : listRules)(settings, options.format === "json"));
    return 0;
  }

  const progress = createProgressLine(stderr);
  let hasCompiler = false;
  const run = await migratePaths(paths.length > 0 ? paths : ["."], {
    ...options,
    write: flags.write,
    updateBaseline: flags.updateBaseline,
    onProgress(step) {
      const analysing = step.step === "Analysing";
      const loadsCompiler = analysing && !hasCompiler && mayHoldScript(step.path);
      hasCompiler ||= loadsCompiler && isScript(step.path);
      onAnalysis(analysing && !loadsCompiler);
      progress.show(step);
    },
  }).finally(() => {
    onAnalysis(false);
    progress.clear();
  });

  await report(run, given, options);
  for (const { file, cause } of run.failedWrites) complain(`cannot write ${file}: ${cause}`);
  return exitCode(run, options.failOn ?? (flags.check || flags.write ? "warning" : "never"));
}

/** Runs the command line, and gives its exit code. */
export async function main(argv: string[], onAnalysis: OnAnalysis): Promise<number> {
  try {
    const given = parseArguments(argv);
    return given ? await execute(given, onAnalysis) : 0;
  } catch (error) {
    // Parsers load before anything is written or printed, so the run can start again.
    const code = rerunIfOutOfAddresses(error);
    if (code !== undefined) return code;
    complain(error instanceof UsageError ? error.message : `stopped: ${causeOf(error)}`);
    return 2;
  }
}
