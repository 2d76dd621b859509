import { createRequire } from "node:module";

const SLOW_TO_PAY_OFF = ["wasm-tier-up", "wasm-dynamic-tiering", "turbo-inlining"];

const requireBuiltin = (id: string): unknown => createRequire(import.meta.url)(id);

let quick = false;

/**
 * A run is over before V8's costliest optimisations would pay for themselves. The flags are
 * process-wide, so a library call must never set them; and V8 rejects code caches while they are
 * set, so they are set only while none is being loaded.
 */
export function optimiseLess(wanted: boolean): void {
  if (wanted === quick) return;
  quick = wanted;
  const v8 = requireBuiltin("node:v8") as typeof import("node:v8");
  for (const flag of SLOW_TO_PAY_OFF) v8.setFlagsFromString(wanted ? `--no-${flag}` : `--${flag}`);
}

const SMALL_RESERVATION = "--disable-wasm-trap-handler";

/**
 * V8 reserves 10 GB of addresses for WebAssembly, which `ulimit -v` may forbid. Only a flag at
 * Node's start turns that off. Gives the exit code of a run with it, if this error calls for one.
 */
export function rerunIfOutOfAddresses(error: unknown): number | undefined {
  const applies =
    error instanceof RangeError &&
    /^WebAssembly\..*memory/i.test(error.message) &&
    process.allowedNodeEnvironmentFlags.has(SMALL_RESERVATION) &&
    !process.execArgv.includes(SMALL_RESERVATION);
  if (!applies) return undefined;
  const { spawnSync } = requireBuiltin("node:child_process") as typeof import("node:child_process");
  const words = [SMALL_RESERVATION, ...process.execArgv, ...process.argv.slice(1)];
  return spawnSync(process.execPath, words, { stdio: "inherit" }).status ?? 2;
}

export function withDefaultFlags<Value>(action: () => Value): Value {
  const before = quick;
  optimiseLess(false);
  try {
    return action();
  } finally {
    optimiseLess(before);
  }
}
