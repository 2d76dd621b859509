import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/languages/list.js";
import { extensionsOf, formatOf } from "../../src/languages/formats.js";
import { regionsOf } from "./support/data.js";

test.each(LANGUAGES.map(({ name }) => name))(
  "%s is found by each of its extensions",
  async (name) => {
    expect(extensionsOf(name)).not.toEqual([]);
    for (const extension of extensionsOf(name)) {
      const [region] = await regionsOf(`a${extension.toUpperCase()}`, "");
      expect(region.language.name).toBe(name);
    }
  },
);

test("a notebook holds Python", async () => {
  const cells = [{ cell_type: "code", source: ["a = 1\n"] }];
  const [region] = await regionsOf("a.ipynb", JSON.stringify({ cells }));
  expect([region.language.name, region.text]).toEqual(["python", expect.stringContaining("a = 1")]);
});

test("a file with no extension is a script only if it says so", async () => {
  const [region] = await regionsOf("ask", "#!/usr/bin/env bash\n");
  expect(region.language.name).toBe("shell");
  expect(await regionsOf("Makefile", "all:\n")).toEqual([]);
  expect(formatOf("Makefile").unread("all:\n")).toEqual([{ start: 0, end: 5 }]);
});

test("another language has no format", () => expect(formatOf("a.lua")).toBeUndefined());
