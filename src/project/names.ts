/** What a path's spelling says about a file. Paths here have `/`. */

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const PROSE = "txt text rst adoc asciidoc org tex mdc po pot rtf srt vtt";
const GENERATED =
  "log csv tsv map snap patch diff orig rej lock lockb sum har sarif tsbuildinfo tmp";
const DECLARATIONS = String.raw`d\.[cm]?ts pyi rb[is]`;
const BUNDLES = String.raw`(?:min|bundle)\.[cm]?js`;
const ASSETS = `png jpe?g gif webp avif ico svg pdf mp[34] wav ogg webm mov woff2? ttf otf
  s?css less zip tar t?gz jar wasm pyc`;

const NOT_SOURCE = new RegExp(
  String.raw`\.${anyOf([PROSE, GENERATED, DECLARATIONS, BUNDLES, ASSETS].join(" "))}$` +
    String.raw`|/(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|readme|changelog|changes|news)$`,
  "i",
);

const NOT_OURS = new RegExp(
  `^${anyOf(String.raw`node_modules bower_components vendor site-packages \.?venv __pycache__ dist
    \.(?:git|hg|svn|yarn|tox|nox|next|nuxt|output|svelte-kit|turbo|vercel|wrangler|gradle)
    \.(?:ipynb_checkpoints|mypy_cache|pytest_cache|ruff_cache)`)}$`,
);

const BUILD_OUTPUT = /^(?:_?build|out|target|obj|coverage)$/;

const MANIFEST = new RegExp(
  `^${anyOf(String.raw`package\.json deno\.jsonc? pyproject\.toml setup\.py go\.mod pom\.xml
    build\.gradle(?:\.kts)? composer\.json Gemfile Cargo\.toml .+\.csproj`)}$`,
);

const TEST_FOLDER =
  /\/(?:[Tt]ests?|spec|e2e|fixtures|test-?data|cassettes|__(?:tests|mocks|fixtures|testfixtures|snapshots)__|[^/]+\.\w*Tests)\//;
const TEST_FILE =
  /\/(?:test_[^/]*|tests?|conftest)\.(?:py|rb)$|(?:\.(?:test|test-d|vitest|spec|e2e)|_test|_spec)\.\w+$|Tests?\.(?:java|kt|cs|php|swift)$/;

/** Longer than any line that a person or a formatter writes as code. */
const MINIFIED_LINE = 3000;

export const isSource = (path: string): boolean => !NOT_SOURCE.test(path);
export const isMarkdown = (path: string): boolean => /\.(?:mdx?|markdown)$/i.test(path);
export const isManifest = (name: string): boolean => MANIFEST.test(name);

/** A folder of dependencies or of a tool's output, wherever it is. */
export const isNotOurs = (name: string): boolean => NOT_OURS.test(name);

/** Holds build output at a project's root, but may hold source further down. */
export const isBuildOutputName = (name: string): boolean => BUILD_OUTPUT.test(name);

/** .NET keeps tests in a project of their own. */
export const isTestProject = (name: string): boolean => /\.\w*Tests$/.test(name);

/** The path starts with `/`. */
export const looksLikeTest = (path: string): boolean =>
  TEST_FOLDER.test(path) || TEST_FILE.test(path);

export const mayHoldScript = (path: string): boolean =>
  isScript(path) || isMarkdown(path) || /\.(?:html?|vue|svelte|astro)$/i.test(path);

export const isScript = (path: string): boolean => /\.(?:[cm]?[jt]s|[jt]sx)$/i.test(path);

/** The text that a person wrote, which in JavaScript and HTML leaves out minified lines. */
export function unminified(path: string, text: string): string {
  if (!/\.(?:[cm]?js|html?)$/i.test(path)) return text;
  return text
    .split(/\r\n?|\n/)
    .filter((line) => line.length < MINIFIED_LINE)
    .join("\n");
}
