import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allCases, migrated } from "../fixtures/cases.js";
import { project, ROOT, run, writeFiles } from "../support/sandbox.js";

const compilerOptions = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noEmit: true,
  skipLibCheck: true,
  module: "preserve",
  target: "es2023",
  jsx: "preserve",
  types: ["node"],
};

/** What the fixtures import beside the installed SDK. */
const AMBIENT = `declare module "@anthropic-ai/*-sdk";
declare module "@/*";
declare module "@acme/*";
declare module "@smithy/*";
declare module "openai";
declare namespace JSX { interface IntrinsicElements { [tag: string]: unknown } }
`;

test("migrated TypeScript type-checks against the SDK, as it did before", async () => {
  const cases = allCases().filter(
    ({ name, expected }) =>
      !/^(libraries|moves)\//.test(name) &&
      Object.keys(expected).some((file) => /\.tsx?$/.test(file)),
  );
  const dir = project({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "ambient.d.ts": AMBIENT,
    "control.ts": `import type Anthropic from "@anthropic-ai/sdk";
export const wrong: Anthropic.OutputConfig = { effort: "huge" };`,
  });
  fs.symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"), "junction");
  for (const one of cases) {
    writeFiles(join(dir, "before", one.name), one.input);
    writeFiles(join(dir, "after", one.name), await migrated(one));
  }

  const { stdout } = run(dir, [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc")]);
  const errors = stdout.split("\n").filter((line) => /^\S/.test(line));
  const errorsIn = (folder: string) => errors.filter((line) => line.startsWith(folder));
  // The others need another library, or an SDK that still has sampling keys.
  const checked = cases.filter(({ name }) => !errorsIn(`before/${name}/`).length);
  expect(checked.length).toBeGreaterThan(cases.length - 10);
  expect(checked.flatMap(({ name }) => errorsIn(`after/${name}/`))).toEqual([]);
  // This error shows that the SDK's types were in force.
  expect(errorsIn("control.ts")).toEqual([expect.stringContaining('"huge"')]);
});
