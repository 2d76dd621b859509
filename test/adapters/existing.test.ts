import { format } from "prettier";
import { expect, test } from "vitest";
import { readModule } from "../../src/languages/core/module.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { javascript } from "../../src/languages/javascript/index.js";
import { adapterIn, extension, obstaclesToExtending } from "../../src/rewrite/adapter/existing.js";
import { blueprintOf } from "../../src/rewrite/adapter/javascript/blueprint.js";
import { adapterText } from "./javascript.js";
import { VARIANTS } from "./table.js";

const path = "/adaptive-thinking.ts";
const like = readModule({ language: javascript, text: "", path });
const blueprint = blueprintOf({ path, exports: "es", like, flags: [] });
const options = { ...VARIANTS[0].options, project: { displayPath: (one) => one } };

const extended = (text, parts) =>
  applySplices(text, [extension(adapterIn(path, text), blueprint, parts, options)]);

test.for(VARIANTS.filter(({ name }) => name !== "aliases"))(
  "a later run keeps the choice of $name",
  (variant) => {
    const licence = "// Copyright Example Ltd\n\n";
    const before = adapterText(["sdk"], { variant, path });
    expect(extended(licence + before, ["converse"])).toBe(
      licence + adapterText(["converse", "sdk"], { variant, path }),
    );
  },
);

test("formatting is no edit", async () => {
  const style = {
    semi: false,
    singleQuote: true,
    useTabs: true,
    printWidth: 40,
    arrowParens: "avoid",
    endOfLine: "crlf",
  };
  const text = await format(adapterText(["sdk"], { path }), { ...style, parser: "typescript" });
  expect(obstaclesToExtending(adapterIn(path, text), ["converse"], options)).toEqual([]);
  expect(extended(text, ["converse"])).toMatch(/function adaptConverse.*\r\n/);
});

test("an edited adapter is used for what it has, and never written anew", () => {
  const edited = adapterIn(path, adapterText(["sdk"], { path }).replace("2048", "3000"));
  expect(obstaclesToExtending(edited, ["sdk"], options)).toEqual([]);
  expect(extension(edited, blueprint, ["sdk"], options)).toBeUndefined();
  expect(obstaclesToExtending(edited, ["converse"], options)).toMatchObject([
    { code: "unwritable" },
  ]);
});

test("an adapter inside a file ends at its closing comment", () => {
  const inline = (parts) => `before();\n${adapterText(parts, { path, exports: "none" })}after();\n`;
  const existing = adapterIn(path, inline(["sdk"]));
  const change = extension(
    existing,
    blueprintOf({ path, exports: "none", like, flags: [] }),
    ["converse"],
    options,
  );
  expect(existing.pristine).toBe(true);
  expect(applySplices(existing.text, [change])).toBe(inline(["converse", "sdk"]));
});
