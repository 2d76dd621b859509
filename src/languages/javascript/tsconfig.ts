/** Reads `tsconfig.json`. In a fresh clone what it extends is often missing, and the rest still holds. */

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoByText } from "../../util/memo.js";
import { type TS, loadCompiler, ts } from "./compiler.js";

const host: TS.ParseConfigFileHost = {
  useCaseSensitiveFileNames: true,
  readDirectory: () => [],
  fileExists: existsSync,
  readFile: (path) => new TextDecoder().decode(readFileSync(path)),
  getCurrentDirectory: () => process.cwd(),
  onUnRecoverableConfigFileDiagnostic() {},
};

function parse(path: string): TS.ParsedCommandLine | undefined {
  loadCompiler();
  return ts.getParsedCommandLineOfConfigFile(path, undefined, host);
}

/** The options of the nearest config, and then of those beside it that it refers to. */
export const configsAt: (directory: string) => TS.CompilerOptions[] = memoByText((directory) => {
  const path = ["tsconfig.json", "jsconfig.json"]
    .map((name) => join(directory, name))
    .find((one) => existsSync(one));
  if (!path) return dirname(directory) === directory ? [] : configsAt(dirname(directory));
  const nearest = parse(path);
  const referred = (nearest?.projectReferences ?? [])
    .filter((reference) => join(dirname(reference.path)) === directory)
    .map((reference) => parse(reference.path));
  // SvelteKit writes this alias into a config that is not checked in.
  const svelte: TS.CompilerOptions[] = existsSync(join(directory, "svelte.config.js"))
    ? [{ paths: { "$lib/*": ["src/lib/*"] }, pathsBasePath: directory }]
    : [];
  return [
    ...[nearest, ...referred].flatMap((config) => (config ? [config.options] : [])),
    ...svelte,
  ];
});
