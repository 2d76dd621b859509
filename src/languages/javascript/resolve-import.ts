import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { memoByText } from "../../util/memo.js";
import { configsAt } from "./tsconfig.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".json"];
const CONDITIONS = ["source", "node", "import", "require", "default"];

interface Manifest {
  name?: unknown;
  workspaces?: unknown;
  imports?: unknown;
  exports?: unknown;
  main?: unknown;
  dependencies?: unknown;
}

export function resolveImport(specifier: string, fromPath: string): string | undefined {
  const directory = dirname(fromPath);
  const isRelative = /^\.\.?(\/|$)/.test(specifier);
  const file = isRelative
    ? firstFile([resolve(directory, specifier)])
    : (firstFile(aliased(specifier, directory)) ?? firstFile(packaged(specifier, directory)));
  return file && !/[\\/]node_modules[\\/]/.test(file) ? file : undefined;
}

/** A file or a setting that is missing or broken resolves nothing. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function firstFile(bases: string[]): string | undefined {
  return bases
    .flatMap((base) => [
      ...(/\.[cm]?jsx?$/.test(base) ? [base.replace(/js(x?)$/, "ts$1")] : []),
      ...(base.endsWith(".js") ? [base.replace(/js$/, "tsx")] : []),
      base,
      ...EXTENSIONS.map((extension) => base + extension),
      ...EXTENSIONS.map((extension) => join(base, `index${extension}`)),
    ])
    .find((path) => attempt(() => statSync(path, { throwIfNoEntry: false })?.isFile()));
}

/** By `paths` and `baseUrl`, in the nearest config or in those beside it that it refers to. */
export function aliased(specifier: string, directory: string): string[] {
  // oxlint-disable-next-line typescript/no-deprecated -- projects still set `baseUrl`
  return configsAt(directory).flatMap(({ paths, baseUrl, pathsBasePath }) => {
    const base = baseUrl ?? pathsBasePath;
    const found = mapped(paths, specifier);
    if (typeof base !== "string") return [];
    return (found.length || !baseUrl ? found : [specifier]).map((path) => resolve(base, path));
  });
}

/** By the `imports` of the nearest manifest, or in a workspace package. */
function packaged(specifier: string, directory: string): string[] {
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const isPrivate = specifier.startsWith("#");
  const root = isPrivate
    ? directory
    : (attempt(() => realpathSync(join(directory, "node_modules", name))) ??
      workspacePackages(directory).find((one) => one.name === name)?.path);
  const manifest = root === undefined ? undefined : readManifest(root);
  if (root === undefined || !manifest) {
    return dirname(directory) === directory ? [] : packaged(specifier, dirname(directory));
  }
  const { imports, exports, main } = manifest;
  let paths: string[];
  if (isPrivate) paths = mapped(imports, specifier);
  else if (subpath) paths = exports ? mapped(exports, `.${subpath}`) : [`.${subpath}`];
  else paths = [...mapped(exports, "."), ...targets(exports ?? main ?? ".")];
  // Build output may be stale or missing, so only its source counts.
  return paths.map((path) => resolve(root, path.replace(/^(\.\/)?(dist|build)\//, "src/")));
}

/** The packages of a workspace, and those named by path, have no links until they are installed. */
const workspacePackages = memoByText((directory) => {
  const { workspaces = [], dependencies } = readManifest(directory) ?? {};
  const pnpm = attempt(() => readFileSync(join(directory, "pnpm-workspace.yaml"), "utf8")) ?? "";
  const declared = JSON.stringify(workspaces) + pnpm;
  const linked = entriesOf(dependencies).flatMap(([name, range]) => {
    const [, folder] = /^(?:file|link):(.+)/.exec(String(range)) ?? [];
    return folder ? [{ path: resolve(directory, folder), name }] : [];
  });
  const members = [...declared.matchAll(/(?:"|- +'?)([\w./-]+?)(\/\*+)?["'\r\n]/g)]
    .flatMap(([, folder = "", star]) => {
      const path = join(directory, folder);
      return star ? (attempt(() => readdirSync(path)) ?? []).map((one) => join(path, one)) : path;
    })
    .map((path) => ({ path, name: readManifest(path)?.name }));
  return [...linked, ...members];
});

function readManifest(directory: string): Manifest | undefined {
  return attempt(() => {
    const text = new TextDecoder().decode(readFileSync(join(directory, "package.json")));
    return JSON.parse(text) as Manifest;
  });
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

/** The targets of the exact key, else of the pattern with the longest prefix. */
function mapped(map: unknown, key: string): string[] {
  const specificity = (pattern: string): number => (pattern + "**").indexOf("*");
  for (const [pattern, target] of entriesOf(map).sort(
    ([a], [b]) => specificity(b) - specificity(a),
  )) {
    if (pattern === key) return targets(target);
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined || !key.startsWith(prefix) || !key.endsWith(suffix)) continue;
    const matched = key.slice(prefix.length, key.length - suffix.length);
    return targets(target).map((path) => path.replaceAll("*", () => matched));
  }
  return [];
}

function targets(target: unknown): string[] {
  if (typeof target === "string") return [target];
  if (Array.isArray(target)) return target.flatMap(targets);
  return entriesOf(target).flatMap(([key, value]) =>
    CONDITIONS.includes(key) ? targets(value) : [],
  );
}
