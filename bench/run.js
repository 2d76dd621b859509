// Times the built product beside its peers, and prints a Markdown table. See docs/benchmarks.md.
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { GROUPS } from "./jobs.js";
import { measure } from "./measure.js";

function positiveInteger(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const program = new Command("npm run bench --")
  .argument("[directories...]", "checkouts to time; the first is also the whole-tree job's input")
  .addOption(new Option("--only <group>", "run one group of jobs").choices(Object.keys(GROUPS)))
  .option("--runs <count>", "timed runs of each command", positiveInteger, 7)
  .parse();
const { only, runs } = program.opts();
// npm runs a script from the package's folder.
const directories = program.args.map((name) => resolve(process.env.INIT_CWD ?? ".", name));

const whole = (value) => Math.round(value).toLocaleString("en-US");
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function figures({ sites, milliseconds, megabytes }) {
  return [whole(sites), whole(milliseconds), megabytes === undefined ? "" : whole(megabytes)];
}

const machine = `${process.platform} ${process.arch}, ${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
console.log(`Node ${process.versions.node}, ${machine}; medians of ${runs} runs.\n`);
printRow("Job", "Sites", "ms", "MB", "Against", "Sites", "ms", "MB", "Ratio");
printRow("---", "--:", "--:", "--:", "---", "--:", "--:", "--:", "--:");

for (const group of only ? [GROUPS[only]] : Object.values(GROUPS)) {
  for (const { title, command, peers = [] } of group(directories)) {
    const [own, ...others] = measure([command, ...peers], runs);
    if (others.length === 0) printRow(title, ...figures(own), "", "", "", "", "");
    for (const peer of others) {
      const ratio = (own.milliseconds / peer.milliseconds).toFixed(2);
      printRow(title, ...figures(own), peer.label, ...figures(peer), ratio);
    }
  }
}
