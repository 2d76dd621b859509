/** Loads a CommonJS file with V8's compiled code from an earlier run, which is far quicker. */

import fs from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { NAME } from "./product.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const HEAD = "(function (module, exports, require, __filename, __dirname) {";

/** The caches to write when the process exits, by path. */
const unsaved = new Map<string, { script: Script; atStart: Buffer }>();

/** A cache is an aid, so a missing home or a full disk costs only time. */
function ifPossible<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** In the user's own folder, because V8 trusts what it reads. */
const folder = ifPossible(() => {
  const { NODE_DISABLE_COMPILE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (NODE_DISABLE_COMPILE_CACHE) return undefined;
  // A relative path would lead into the project.
  const named = [XDG_CACHE_HOME, LOCALAPPDATA].find((path) => path && isAbsolute(path));
  const parent = named ?? join(homedir(), ".cache");
  return isAbsolute(parent) ? join(parent, NAME) : undefined;
});

/**
 * V8 runs damaged code unchecked, and crashes. So a file holds the code twice: to compare the
 * copies takes less time than to load a module that hashes.
 */
function load(path: string): Buffer | undefined {
  const bytes = fs.readFileSync(path);
  const half = bytes.length >> 1;
  const data = bytes.subarray(0, half);
  return half > 0 && data.equals(bytes.subarray(half)) ? data : undefined;
}

function save(path: string, data: Buffer): void {
  const temporary = `${path}.${crypto.randomUUID()}`;
  try {
    fs.writeFileSync(temporary, Buffer.concat([data, data]), { flush: true });
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function saveAll(into: string): void {
  fs.mkdirSync(into, { recursive: true, mode: 0o700 });
  for (const [path, { script, atStart }] of unsaved) {
    // By now it holds the functions that a run calls, unless a long run made V8 drop old code.
    const atEnd = script.createCachedData();
    save(path, atEnd.length > atStart.length ? atEnd : atStart);
  }
  for (const path of fs.readdirSync(into).map((name) => join(into, name))) {
    if (fs.statSync(path).mtimeMs < Date.now() - KEPT_MS) fs.rmSync(path);
  }
}

/** V8 checks only the source's length, so `release` must change whenever the file does. */
export function requireCached(
  filename: string,
  release: string,
  require: (id: string) => unknown = createRequire(filename),
): unknown {
  const path = folder && join(folder, `${release}-${process.version}-${process.arch}`);
  const cachedData = path ? ifPossible(() => load(path)) : undefined;
  // For megabytes of source, this is twice as quick as reading with an encoding.
  const source = `${HEAD}${fs.readFileSync(filename).toString()}\n})`;
  const script = new Script(source, { filename, cachedData });

  const module = { exports: {} };
  const run = script.runInThisContext() as (...parameters: unknown[]) => void;
  run(module, module.exports, require, filename, dirname(filename));

  if (folder && path && (!cachedData || script.cachedDataRejected)) {
    if (unsaved.size === 0) process.once("exit", () => ifPossible(() => saveAll(folder)));
    unsaved.set(path, { script, atStart: script.createCachedData() });
  }
  return module.exports;
}
