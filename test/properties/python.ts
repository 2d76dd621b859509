/** Runs generated projects in one Python process, against an `anthropic` that only records. */

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../support/sandbox.js";
import type { Language } from "./check.js";
import { python } from "./syntax.js";

const DRIVER = join(ROOT, "test/properties/driver.py");

export function startPython(): Language & { stop(): void } {
  const child = spawn("python3", [DRIVER], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    syntax: python,
    async execute(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    stop: () => child.stdin.end(),
  };
}
