/** Runs the user's regular expressions, under a time limit so that none can hang the run. */

import { Script, createContext } from "node:vm";

export interface RegularExpression {
  pattern: string;
  flags: string;
}

/** For all the uses of one pattern together. */
const MILLISECONDS = 1000;

const QUICK = 20;

let runner: { script: Script; sandbox: { job?: () => unknown } } | undefined;
const timeSpent = new Map<string, number>();

/** Python's spellings, in JavaScript's. */
function compile({ pattern, flags }: RegularExpression): RegExp {
  const source = pattern
    .replace(/^\(\?i\)/, "")
    .replaceAll("(?P<", "(?<")
    .replaceAll("\\A", "^")
    .replaceAll(/\\[zZ]/g, "$");
  const ignoresCase = flags.includes("i") || pattern.startsWith("(?i)");
  return new RegExp(source, (ignoresCase ? "i" : "") + (flags.includes("g") ? "g" : ""));
}

/** `undefined` when the pattern is not valid, or takes too long. */
export function usingPattern<Result>(
  expression: RegularExpression,
  use: (pattern: RegExp) => Result,
): Result | undefined {
  const spent = timeSpent.get(expression.pattern) ?? 0;
  if (spent >= MILLISECONDS || expression.flags.includes("x")) return undefined;
  runner ??= { script: new Script("job()"), sandbox: createContext({}) };
  runner.sandbox.job = () => use(compile(expression));
  const started = performance.now();
  try {
    return runner.script.runInContext(runner.sandbox, { timeout: MILLISECONDS }) as Result;
  } catch {
    return undefined;
  } finally {
    // Quick uses are not counted, so that no number of them adds up to the limit.
    const taken = performance.now() - started;
    if (taken > QUICK) timeSpent.set(expression.pattern, spent + taken);
  }
}
