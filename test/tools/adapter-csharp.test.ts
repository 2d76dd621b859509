/** The table of requests, through the parts of C#'s adapter that need only the .NET SDK. */

import { dirname } from "node:path";
import { expect, test } from "vitest";
import { CSHARP_HOST } from "../../src/rewrite/adapter/csharp/index.js";
import { VARIANTS } from "../adapters/table.js";
import { allCases, migrated } from "../fixtures/cases.js";
import { succeed } from "../support/sandbox.js";
import { buildCsharp } from "./dotnet.js";

const WAYS = [
  {
    parts: ["json", "tree"],
    call: "AdaptTree(JsonNode.Parse(line) ?? new JsonObject())",
    read: "JsonSerializer.Serialize",
  },
  { parts: ["json"], call: "AdaptJson(line)" },
  { parts: ["newtonsoft"], call: "AdaptJson(line)" },
  {
    parts: ["json", "bytes"],
    call: "AdaptJson(Encoding.UTF8.GetBytes(line))",
    read: "Encoding.UTF8.GetString",
  },
  {
    parts: ["json", "object"],
    call: "AdaptBody(JsonNode.Parse(line))",
    read: "JsonSerializer.Serialize",
  },
];

/** What a JSON library may spoil: a date, a long number, other scripts. */
const FRAGILE = {
  metadata: { at: "2027-01-02T03:04:05.000+01:00", n: 2 ** 53 - 1, text: "é 中 <\n" },
};

test.for([
  ["C# 7.3", ["-langversion:7.3"]],
  ["the newest C# with nullable references", ["-nullable:enable"]],
] as const)("adapts every request, as %s and with no warning", ([, flags]) => {
  const runs = WAYS.flatMap((way) => VARIANTS.map((variant) => ({ ...way, variant })));
  const files = {};
  const cases = runs.map(({ parts, call, read = "", variant }, index) => {
    // Every other one is as it would be written into the project's own file.
    const home = { name: "AdaptiveThinking", namespace: `N${index}`, inline: index % 2 === 1 };
    files[`N${index}.cs`] = variant.generate(CSHARP_HOST.blueprint(home, ""), parts);
    return `case "${index}": return ${read}(N${index}.AdaptiveThinking.${call});`;
  });
  files["Main.cs"] =
    `using System; using System.Text; using System.Text.Json; using System.Text.Json.Nodes;
class Program {
    static void Main() {
        Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
        while (Console.ReadLine() is string run && Console.ReadLine() is string line) Console.WriteLine(Adapt(run, line));
    }
    static string Adapt(string run, string line) { switch (run) { ${cases.join("\n")} default: return ""; } }
}`;
  const program = buildCsharp(
    files,
    ["Newtonsoft.Json.dll"],
    [...flags, "-warnaserror", "-warn:9999", "-nowarn:1701"],
  );

  const rows = runs.flatMap(({ variant }, run) => variant.rows.map((row) => ({ ...row, run })));
  const input = rows.map(
    ({ run, request }) => `${run}\n${JSON.stringify({ ...request, ...FRAGILE })}\n`,
  );
  const lines = succeed(dirname(program), ["dotnet", program], { input: input.join("") })
    .trim()
    .split("\n");
  expect(lines).toHaveLength(rows.length);
  for (const [index, { name, run, expected }] of rows.entries()) {
    expect(JSON.parse(lines[index]), `${runs[run].parts.join()} ${name}`).toEqual({
      ...expected,
      ...FRAGILE,
    });
  }
});

test.for([
  "csharp-classes-with-a-default-type",
  "csharp-dictionary-serialised",
  "csharp-json-object",
  "csharp-post-as-json",
  "csharp-project-that-lists-its-files",
])("%s compiles once adapted", async (name) => {
  const files = await migrated(allCases().find((one) => one.name === `adapter/${name}`));
  const sources = Object.entries(files).filter(([path]) => path.endsWith(".cs"));
  expect(sources.map(([, text]) => text).join()).toContain("AdaptiveThinking.Adapt");
  const implicit = [
    "System.Collections.Generic",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
  ];
  const usings = implicit.map((one) => `global using ${one};`).join("\n");
  const flags = ["-target:library", "-nullable:enable", "-warnaserror", "-nowarn:1701"];
  buildCsharp(
    { ...Object.fromEntries(sources), "Usings.cs": usings },
    ["Newtonsoft.Json.dll"],
    flags,
  );
});
