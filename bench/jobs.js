// Each group yields its jobs. A job is a command of this product and the peers to compare it with.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import * as run from "./commands.js";
import { oneFile, repository, scratch, tree } from "./inputs.js";
import { execute } from "./measure.js";
import {
  LANGUAGES,
  MOVE,
  ON_OLD_MODEL,
  OPEN_MODEL,
  OPEN_REQUEST,
  ordinaryCode,
} from "./sources.js";

const migrating = (input, ...args) => run.reaching("to migrate", run.codemod(input, ...args));
const guarding = (input) => run.reaching("to guard", run.codemod(input));

/** In a real tree the tools count different things, so each is held to its own first count. */
function withOwnCount(command) {
  return { ...command, sites: command.count(execute(command).output) };
}

function* wholeTree([directory]) {
  const input = directory ? { cwd: directory } : tree(8000);
  const commands = [run.codemod(input), run.astGrep(input), run.gitGrepToAstGrep(input)];
  const [command, ...peers] = directory ? commands.map(withOwnCount) : commands;
  yield { title: directory ? "Whole tree" : "Whole tree, 8,000 generated files", command, peers };
}

function* checkouts(directories) {
  for (const cwd of directories)
    yield { title: basename(cwd), command: withOwnCount(run.codemod({ cwd })) };
}

function* hooks() {
  const names = [1, 2, 3, 4, 5].map((index) => `file${index}.ts`);
  const files = Object.fromEntries(names.map((name, index) => [name, ordinaryCode(index)]));
  const clean = { cwd: repository(files), sites: 0 };
  yield {
    title: "Hook, five files, no hit",
    command: run.codemod(clean, "--check", ...names),
    peers: [run.bareNode(clean), run.astGrep(clean, ...names)],
  };

  const hit = oneFile(LANGUAGES.TypeScript, 1);
  const command = run.codemod(hit, "--check", hit.name);
  const runners = [[], ["--run-in-band", "--no-babel"]].map((flags) =>
    run.jscodeshift(hit, "bench/peers/jscodeshift.cjs", ...flags),
  );
  yield {
    title: "Hook, one TypeScript file, a hit",
    command,
    peers: [...runners, run.astGrep(hit, hit.name)],
  };

  const cache = join(scratch, "empty-cache");
  const reset = () => rmSync(cache, { recursive: true, force: true });
  yield {
    title: "The same, first run after installing",
    command: { ...command, reset, cache },
    peers: runners,
  };

  const large = { cwd: tree(8000).cwd, name: "src/part0/file0.ts", sites: 1 };
  yield {
    title: "Hook, a hit, among 8,000 generated files",
    command: run.codemod(large, "--check", large.name),
    peers: [run.jscodeshift(large, "bench/peers/jscodeshift.cjs")],
  };
}

function tenfold(title, inputOf, size, commandFor = migrating) {
  return {
    title,
    command: commandFor(inputOf(size * 10)),
    peers: [{ ...commandFor(inputOf(size)), label: "a tenth of it" }],
  };
}

function* scaling() {
  yield tenfold("Tree of 20,000 generated files", tree, 2000);
  for (const language of ["TypeScript", "Python"]) {
    yield tenfold(
      `One large file, ${language}`,
      (sites) => oneFile(LANGUAGES[language], sites),
      100,
    );
  }
  yield tenfold("One large file, branches", (sites) => oneFile(OPEN_MODEL, sites), 100, guarding);
  yield tenfold("One large file, adapter", (sites) => oneFile(OPEN_REQUEST, sites), 100, guarding);
}

function* languages() {
  for (const [title, source] of Object.entries(LANGUAGES)) {
    yield { title, command: migrating(oneFile(source, 100), "--docs") };
  }
}

function* modes() {
  yield { title: "Branches", command: guarding(oneFile(OPEN_MODEL, 100)) };
  yield { title: "The adapter", command: guarding(oneFile(OPEN_REQUEST, 100)) };
  yield { title: "A move", command: migrating(oneFile(ON_OLD_MODEL, 100), ...MOVE) };
  const input = oneFile(LANGUAGES.TypeScript, 100);
  for (const [format, count] of Object.entries(run.FORMATS)) {
    const command = { ...run.codemod(input, "--format", format), count };
    yield { title: `\`--format ${format}\``, command };
  }
  yield { title: "`--write`", command: run.writing(input, run.codemod(input, "--write")) };
}

function* integrations() {
  yield {
    title: "ESLint with the plugin",
    command: run.eslint(oneFile(LANGUAGES.JavaScript, 100)),
  };
  const input = oneFile(LANGUAGES.TypeScript, 100);
  const command = run.writing(input, run.jscodeshift(input, "transforms/jscodeshift.cjs"));
  yield { title: "jscodeshift with the entry", command };
}

export const GROUPS = {
  tree: wholeTree,
  checkouts,
  hooks,
  scaling,
  languages,
  modes,
  integrations,
};
