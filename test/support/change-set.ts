/** A small program with a change set that adds a file, and a process that writes it. */

import { join } from "node:path";
import { buildSync } from "esbuild";
import type { FileResult } from "../../src/index.js";
import { project, ROOT } from "./sandbox.js";

const FILLER = "// filler\n".repeat(1000);

function change(file: string, before: string | undefined, after: string, ...dependsOn: string[]) {
  const texts = { before: before ?? "", after: after + FILLER, added: before === undefined };
  return { file, ...texts, dependsOn, sites: [], findings: [], notes: [] } satisfies FileResult;
}

/** In order of path, which is the wrong order to write them in. Only `other.mjs` stands alone. */
export const CHANGES = [
  change("a.mjs", 'import "./b.mjs";\n', 'import { next } from "./b.mjs";\nnext();\n', "b.mjs"),
  change("b.mjs", "export {};\n", 'export { next } from "./lib/new.mjs";\n', "lib/new.mjs"),
  change("lib/new.mjs", undefined, "export function next() {}\n"),
  change("other.mjs", "// old\n", "// new\n"),
];

export const BEFORE = Object.fromEntries(
  CHANGES.filter(({ added }) => !added).map(({ file, before }) => [file, before]),
);
export const AFTER = Object.fromEntries(CHANGES.map(({ file, after }) => [file, after]));

/** A script that writes `CHANGES` in its working directory, after `prelude`, and prints the result. */
export function writerScript(prelude = "") {
  const outfile = join(project(), "writer.mjs");
  const contents = `import fs from "node:fs";
    import { writeFiles } from "./src/api/write.ts";
    ${prelude}
    console.log(JSON.stringify(writeFiles(${JSON.stringify(CHANGES)}, process.cwd())));`;
  const stdin = { contents, resolveDir: ROOT };
  buildSync({ stdin, outfile, bundle: true, platform: "node", format: "esm" });
  return outfile;
}
