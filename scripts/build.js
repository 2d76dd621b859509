// Bundles the entry points into dist/. With --types it also writes the API's declarations.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transformSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const manifest = JSON.parse(fs.readFileSync("package.json", "utf8"));

/** `import text from "./file?raw"`, as under vitest. The adapters' templates come in this way. */
const rawText = {
  name: "raw-text",
  setup(builder) {
    builder.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: relative(".", resolve(resolveDir, path.slice(0, -"?raw".length))),
      namespace: "raw",
    }));
    builder.onLoad({ filter: /./, namespace: "raw" }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8"),
      loader: "text",
    }));
  },
};

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // Every other library is a development dependency, since the bundle holds it.
  external: Object.keys(manifest.dependencies),
  plugins: [rawText],
  metafile: true,
  write: false,
};

function bundleLibrary() {
  return build({
    ...shared,
    entryPoints: {
      index: "src/index.ts",
      eslint: "src/integrations/eslint.ts",
      jscodeshift: "src/integrations/jscodeshift.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    // Bundled CommonJS packages call `require` for Node's own modules, and read `__filename`.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url); const __filename = import.meta.url;',
    },
  });
}

/** Commander asks for this module at once, which costs a hook a tenth of its time. */
const lazyChildProcess = {
  name: "lazy-child-process",
  setup(builder) {
    builder.onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({
      path,
      namespace: "lazy",
    }));
    builder.onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: ["spawn", "spawnSync"]
        .map((name) => `exports.${name} = (...args) => require("child_process").${name}(...args);`)
        .join("\n"),
    }));
  },
};

/**
 * The command line is CommonJS, which starts sooner and can be given a code cache. esbuild splits
 * only ES modules, so the chunks are converted afterwards. Their names hold their hashes.
 */
async function bundleCommandLine() {
  const define = { "import.meta.url": "__filename" };
  const { outputFiles, metafile } = await build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".cjs" },
    splitting: true,
    format: "esm",
    define,
    plugins: [rawText, lazyChildProcess],
  });
  const chunks = outputFiles.map(({ path, text }) => {
    const options = {
      format: "cjs",
      supported: { "dynamic-import": false },
      banner: '"use strict";',
    };
    return { path, text: transformSync(text, options).code };
  });
  const main = chunks.map(({ path }) => basename(path)).find((name) => name.startsWith("main-"));
  const launcher = await build({
    ...shared,
    entryPoints: ["src/cli/launch.ts"],
    outfile: "dist/cli/launch.cjs",
    format: "cjs",
    define: { ...define, MAIN_CHUNK: JSON.stringify(`./${main}`) },
  });
  return { outputFiles: [...chunks, ...launcher.outputFiles], metafile };
}

/** The licence of each package that the bundle holds. */
function licences(metafile) {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(
      fs.readFileSync(`${folder}/package.json`, "utf8"),
    );
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? fs.readFileSync(join(folder, file), "utf8") : license}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}

/** The declarations that the package's exports lead to, and no others. */
function declarations() {
  const folder = fs.mkdtempSync(join(tmpdir(), "declarations-"));
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", "."];
  const tsc = ["node_modules/typescript/bin/tsc", ...flags, "--outDir", folder];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });

  const texts = new Map();
  const wanted = new Set(
    Object.values(manifest.exports).flatMap(({ types }) => (types ? resolve(types) : [])),
  );
  for (const path of wanted) {
    const text = fs.readFileSync(join(folder, relative("dist/types", path)), "utf8");
    texts.set(path, text);
    for (const [, stem] of text.matchAll(/"(\.[^"]*)\.js"/g)) {
      wanted.add(resolve(dirname(path), `${stem}.d.ts`));
    }
  }
  fs.rmSync(folder, { recursive: true });
  return texts;
}

/** Touches only what differs, so that a build does not disturb a run in progress. */
function install(texts) {
  for (const [path, text] of texts) {
    if (fs.existsSync(path) && fs.readFileSync(path, "utf8") === text) continue;
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
  }
  for (const folder of ["dist/chunks", "dist/cli"]) {
    const paths = fs.readdirSync(folder).map((name) => resolve(folder, name));
    for (const path of paths) if (!texts.has(path)) fs.rmSync(path, { force: true });
  }
}

const program = await bundleCommandLine();
const library = await bundleLibrary();
const outputFiles = [...program.outputFiles, ...library.outputFiles];
install(
  new Map([
    ...outputFiles.map(({ path, text }) => [path, text]),
    [resolve("dist/LICENSES.txt"), licences(program.metafile)],
    ...(process.argv.includes("--types") ? declarations() : []),
  ]),
);
