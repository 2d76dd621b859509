/** The spellings of the typed SDKs that are too small for a fixture each. */

import { describe, expect, it } from "vitest";
import { migrateText } from "../../src/index.js";

async function migrated(text: string, file: string) {
  const { after, sites } = await migrateText(text, file, { assumeModel: "claude-opus-4-6" });
  expect(sites).toHaveLength(1);
  return sites[0].outcome === "migrated" ? after : `review: ${sites[0].reason}`;
}

describe("the Go SDK", () => {
  it("keeps the alias, the beta names and a display that was set", async () => {
    const setting = (variant: string, fields: string) =>
      `Thinking: sdk.BetaThinkingConfigParamUnion{Of${variant}: &sdk.BetaThinkingConfig${variant}Param{${fields}Display: sdk.BetaThinkingConfig${variant}DisplayOmitted}}`;
    const request = (fields: string) =>
      `client.Beta.Messages.New(ctx, sdk.BetaMessageNewParams{Model: m, ${fields}})\n`;
    expect(await migrated(request(setting("Enabled", "BudgetTokens: 4000, ")), "a.go")).toBe(
      request(
        `${setting("Adaptive", "")}, OutputConfig: sdk.BetaOutputConfigParam{Effort: sdk.BetaOutputConfigEffortMedium}`,
      ),
    );
  });

  it("finds no site in an empty union", async () => {
    const text =
      "// No budget_tokens.\nsend(a.MessageNewParams{Thinking: a.ThinkingConfigParamUnion{}})\n";
    expect((await migrateText(text, "a.go")).sites).toEqual([]);
  });
});

describe("the Java SDK", () => {
  const imports = (...names: string[]) =>
    names.map((name) => `import com.anthropic.models.${name};\n`).join("");
  const request = (calls: string) =>
    `client.messages().create(MessageCreateParams.builder().model(m).${calls}.build());\n`;
  const SHORTCUT = "enabledThinking(4000)";

  it.each([
    [
      "takes beta from the import, and adds nothing under a wildcard",
      imports("beta.messages.*") + request(SHORTCUT),
      `${imports("beta.messages.*")}client.messages().create(MessageCreateParams.builder().model(m).thinking(BetaThinkingConfigAdaptive.`,
    ],
    [
      "keeps the union around the setting",
      request("thinking(ThinkingConfigParam.ofEnabled(ThinkingConfigEnabled.of(4000)))"),
      "thinking(ThinkingConfigParam.ofAdaptive(ThinkingConfigAdaptive.builder().build()))",
    ],
    [
      "keeps the union's import",
      imports("messages.ThinkingConfigParam") +
        request("thinking(ThinkingConfigParam.ofEnabled(4000))"),
      imports("messages.ThinkingConfigParam"),
    ],
    [
      "writes a class in full where the file has another of its name",
      `import app.OutputConfig;\n${imports("messages.*")}${request(SHORTCUT)}`,
      ".outputConfig(com.anthropic.models.messages.OutputConfig.builder()",
    ],
    [
      "merges into an output config that is there",
      request(`${SHORTCUT}.outputConfig(OutputConfig.builder().format(x).build())`),
      ".format(x).effort(OutputConfig.Effort.MEDIUM).build()",
    ],
  ])("%s", async (_, text, part) => expect(await migrated(text, "A.java")).toContain(part));

  it.each([
    [`${SHORTCUT}.outputConfig(Book.class, NO)`, /outputConfig/],
    [`${SHORTCUT}.outputFormat(Book.class)`, /outputFormat/],
    [
      "thinking(ThinkingConfigEnabled.builder().budgetTokens(4000).display(d).build())",
      /sets more/,
    ],
  ])("leaves %s for review", async (calls, reason) => {
    expect(await migrated(request(calls), "A.java")).toMatch(
      new RegExp(`^review: .*${reason.source}`),
    );
  });

  it("refuses to guess between the two packages", async () => {
    const both = imports("beta.messages.*", "messages.*");
    expect(await migrated(both + request(SHORTCUT), "A.java")).toContain("beta package");
  });
});

describe("the C# SDK", () => {
  const STABLE = "using Anthropic.Models.Messages;\n";
  const BETA = "using Anthropic.Models.Beta.Messages;\n";
  const request = (thinking: string) =>
    `client.Messages.Create(new() { Model = m, Thinking = ${thinking} });\n`;
  const MANUAL = request("new ThinkingConfigEnabled(4000)");
  const BETA_MANUAL = request("new BetaThinkingConfigEnabled(4000)");

  it.each([
    ["new(new ThinkingConfigEnabled(4000))", "Thinking = new(new ThinkingConfigAdaptive()),"],
    ["new ThinkingConfigEnabled() { BudgetTokens = 4000 }", "= new ThinkingConfigAdaptive(),"],
    ["new ThinkingConfigEnabled(4000) { Display = chosen }", "review: "],
  ])("reads %s", async (thinking, part) => {
    expect(await migrated(request(thinking), "A.cs")).toContain(part);
  });

  it.each([
    [STABLE + BETA + MANUAL, "Anthropic.Models.Messages."],
    [STABLE + BETA + BETA_MANUAL, "Anthropic.Models.Beta.Messages."],
    [BETA + BETA_MANUAL, ""],
    [`${STABLE}${MANUAL}namespace App { enum Effort { } }`, "global::Anthropic.Models.Messages."],
    [request("new Sdk::ThinkingConfigEnabled(4000)"), "Sdk::"],
  ])("names the effort in %s", async (text, qualifier) => {
    expect(await migrated(text, "A.cs")).toContain(`{ Effort = ${qualifier}Effort.Medium }`);
  });
});
