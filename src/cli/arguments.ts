import { Command, CommanderError, Option } from "commander";
import { type Config, FAIL_LEVELS, FORMATS } from "../config/options.js";
import { EFFORTS } from "../models/effort.js";
import { NAME, VERSION } from "../product.js";
import { UsageError } from "../util/errors.js";

/** Only what was given, so that the config can fill in the rest. */
export interface Flags extends Config {
  write?: boolean;
  check?: boolean;
  updateBaseline?: boolean;
  config?: string;
  listModels?: boolean;
  listRules?: boolean;
  exclude?: string[];
}

export interface Arguments {
  paths: string[];
  flags: Flags;
}

const EPILOGUE = `
Common tasks:
  See the edits                 (no flags)
  Apply them below src          src --write
  Will this work on model X?    --check --assume-model X
  Leave a retiring model        --target-model OLD=NEW
  Fail a CI job on a finding    --check
  Accept what is there today    --baseline FILE --update-baseline
  Then fail only on new ones    --baseline FILE --check

Exit codes: 0; 1 when a finding at or above --fail-on remains; 2 for wrong
usage, a bad config or baseline, a missing path or a failed write.`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function createCommand(): Command {
  return new Command(NAME)
    .description(
      "Rewrites Claude requests from manual thinking budgets to adaptive thinking. Without --write it shows the diff and changes nothing.",
    )
    .argument("[paths...]", "files, folders or globs (default: .)")
    .option("--write", "apply the edits")
    .addOption(new Option("--check", "for CI: findings only; writes nothing").conflicts("write"))
    .option(
      "--guard",
      "model chosen at run time: add code that picks the form then; the default for a folder",
    )
    .option("--no-guard", "never add such code: only rewrite settings whose model is known")
    .option("--assume-model <id>", "model chosen at run time: take it to be this one")
    .option(
      "--target-model <spec>",
      "also move the requests to another model: NEW, OLD=NEW (repeatable) or latest",
      collect,
    )
    .addOption(
      new Option(
        "--effort <level>",
        "use this level instead of one derived from the budget",
      ).choices(EFFORTS),
    )
    .option("--no-display", 'do not add display: "summarized"')
    .addOption(
      new Option("--format <name>", "the report's format; text by default").choices(FORMATS),
    )
    .addOption(
      new Option(
        "--fail-on <severity>",
        "the lowest severity that exits with 1; by default never in a preview, warning with --check and --write",
      ).choices(FAIL_LEVELS),
    )
    .option("--baseline <file>", "pass the findings in this file; fail on new ones")
    .option("--update-baseline", "write the present findings to that file")
    .option("--no-baseline", "ignore the config's baseline")
    .option("--tests", "also cover test code")
    .option("--docs", "also cover code fences in Markdown and MDX")
    .option("--exclude <glob>", "leave out matching files, named ones too (repeatable)", collect)
    .option("--config <file>", "read this config instead of the nearest one")
    .option("--list-models", "show what each model accepts")
    .option("--list-rules", "show the rules")
    .version(VERSION, "--version", "show the version")
    .helpOption("-h, --help", "show this help")
    .addHelpText("after", EPILOGUE);
}

/** `undefined` once the help or the version has been printed. */
export function parseArguments(argv: string[]): Arguments | undefined {
  const command = createCommand()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  try {
    command.parse(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    throw new UsageError(error.message.replace(/^error: /, "").replaceAll("\n", " "));
  }
  const given = Object.entries(command.opts()).filter(
    ([key]) => command.getOptionValueSource(key) === "cli",
  );
  return { paths: command.args, flags: Object.fromEntries(given) };
}
