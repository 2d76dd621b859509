/** Starts the command line, with each of its chunks behind a code cache of its own. */

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { requireCached } from "../code-cache.js";
import { memoByText } from "../util/memo.js";
import { optimiseLess, withDefaultFlags } from "./v8.js";

/** The build fills this in, and turns `import.meta.url` into this file's path. */
declare const MAIN_CHUNK: string;

const requireBuiltin = createRequire(import.meta.url);

const load: (id: string) => unknown = memoByText((id): unknown => {
  if (!id.startsWith("./")) return requireBuiltin(id);
  const path = join(dirname(import.meta.url), id);
  return withDefaultFlags(() => requireCached(path, `cli-${id.slice(2)}`, load));
});

const { main } = load(MAIN_CHUNK) as typeof import("./main.js");
void main(process.argv.slice(2), optimiseLess).then((code) => (process.exitCode = code));
