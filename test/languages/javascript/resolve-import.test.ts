import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { resolveImport } from "../../../src/languages/javascript/resolve-import.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "resolve-")));
afterAll(() => rmSync(root, { recursive: true }));

const files = {
  "tsconfig.json":
    '{ /* aliases */ "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["src/*"] } } }',
  "package.json": '\uFEFF{ "imports": { "#lib/*": { "default": "./src/*.js" } } }',
  "src/a.ts": "",
  "src/a.js": "",
  "src/folder/index.jsx": "",
  "packages/shared/package.json": '{ "exports": { ".": { "import": "./dist/index.js" } } }',
  "packages/shared/src/index.ts": "",
  "node_modules/installed/package.json": "{}",
  "node_modules/installed/index.js": "",
  "broken/tsconfig.json": '{ "extends": "./missing" }',
  "cloned/tsconfig.json":
    '{ "extends": "@acme/tsconfig", "compilerOptions": { "paths": { "@ui/*": ["./ui/*"] } } }',
  "cloned/package.json": '{ "dependencies": { "@acme/shared": "file:../packages/shared" } }',
  "cloned/svelte.config.js": "",
  "cloned/ui/button.ts": "",
  "cloned/src/lib/chat.ts": "",
};
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}
symlinkSync(join(root, "packages/shared"), join(root, "node_modules/shared"), "junction");

test.each([
  ["./a", "src/a.ts"],
  ["./a.js", "src/a.ts"],
  ["./folder", "src/folder/index.jsx"],
  ["@/a", "src/a.ts"],
  ["src/a", "src/a.ts"],
  ["#lib/a", "src/a.ts"],
  ["shared", "packages/shared/src/index.ts"],
  ["installed", undefined],
  ["../node_modules/installed", undefined],
  ["./missing", undefined],
])("%s", (specifier, expected) => {
  expect(resolveImport(specifier, join(root, "src/main.ts"))).toBe(
    expected && join(root, expected),
  );
});

test("a broken config resolves nothing", () => {
  expect(resolveImport("@/a", join(root, "broken/main.ts"))).toBeUndefined();
});

test.each([
  ["@ui/button", "cloned/ui/button.ts"],
  ["@acme/shared", "packages/shared/src/index.ts"],
  ["$lib/chat", "cloned/src/lib/chat.ts"],
])("%s before anything is installed", (specifier, expected) => {
  expect(resolveImport(specifier, join(root, "cloned/main.ts"))).toBe(join(root, expected));
});
