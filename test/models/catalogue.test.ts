import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import table from "../../fixtures/model-ids.json" with { type: "json" };
import { type Catalogue, createCatalogue, isSdkConstant } from "../../src/models/catalogue.js";
import { memo } from "../../src/util/memo.js";
import { loadModelTest } from "../adapters/javascript.js";

const catalogue = createCatalogue();

function named(id: string, from = catalogue) {
  const identity = from.identify(id);
  return identity.kind === "claude" ? identity.model.id : identity.kind;
}

function takesAdaptive(id: string, from = catalogue) {
  const identity = from.identify(id);
  return identity.kind === "claude" && identity.model.adaptive === "ok";
}

/** The test of a branch, as it is written into JavaScript. */
const guardFor = memo((from: Catalogue) => loadModelTest({ catalogue: from }));
const passesGuard = (id: string, from = catalogue) => guardFor(from)(id);

describe("the map", () => {
  test("has every model that the installed SDK names", () => {
    const types = readFileSync("node_modules/@anthropic-ai/sdk/resources/messages/messages.d.ts");
    const union = /export type Model =([^;]+);/.exec(types.toString())?.[1] ?? "";
    const ids = union.match(/claude-[^']+/g) ?? [];
    const known = catalogue.models.flatMap((model) => catalogue.apiIds(model));
    expect(ids.length).toBeGreaterThan(10);
    expect(ids.filter((id) => !known.includes(id))).toEqual([]);
  });

  test.each(catalogue.models)("leads from every spelling of $id to its row", (model) => {
    for (const id of catalogue.spellings(model)) {
      expect(catalogue.identify(id)).toEqual({ kind: "claude", model });
      expect(passesGuard(id)).toBe(model.adaptive === "ok");
    }
  });

  test("does not list the key of a Claude 3 model as an API id", () => {
    const model = catalogue.models.find(({ id }) => id === "claude-3-haiku")!;
    expect(catalogue.apiIds(model)).toEqual(["claude-3-haiku-20240307"]);
  });
});

describe("identify", () => {
  test.each([
    ["claude-opus-5", "claude-opus-5"],
    ["claude-opus-5-5", "claude-opus-5-5"],
    ["claude-opus-4-20250514", "claude-opus-4-0"],
    ["anthropic/claude-4.6-opus", "claude-opus-4-6"],
    ["anthropic/claude-3.7-sonnet:thinking", "claude-3-7-sonnet"],
    ["anthropic.claude-v2:1", "claude-2"],
    ["sonnet", "opaque"],
    ["my-claude-prod-2", "opaque"],
    ["claude-sonnet-45", "opaque"],
    ["prod-1", "opaque"],
    ["team-model-v2", "opaque"],
    ["openai/reasoner", "opaque"],
    ["claude-opus-4-7,claude-3-haiku", "opaque"],
    ["arn:aws:bedrock:us-east-1:1:application-inference-profile/yi1phi2", "opaque"],
    ["glm-5", "foreign"],
    ["o3-mini", "foreign"],
    ["zephyr-7b", "foreign"],
    ["anthropic/deepseek-chat", "foreign"],
    ["accounts/fireworks/models/kimi-k2-thinking", "foreign"],
  ])("%s is %s", (id, expected) => {
    expect(named(id)).toBe(expected);
  });

  test.each([
    ["ModelClaudeOpus4_7", "claude-opus-4-7"],
    ["anthropic.ModelClaudeSonnet4_5_20250929", "claude-sonnet-4-5"],
    ["Model.Claude3_7SonnetLatest", "claude-3-7-sonnet"],
    ["Claude4Opus20250514", "claude-opus-4-0"],
    ["Claude_3_Haiku_20240307", "claude-3-haiku"],
    ["ClaudeSonnet5", "claude-sonnet-5"],
    ["ClaudeMythosPreview", "claude-mythos-preview"],
    ["Anthropic::Model::CLAUDE_SONNET_4_6", "claude-sonnet-4-6"],
    ["\\Anthropic\\Messages\\Model::BEDROCK_CLAUDE_OPUS_4_5_20251101", "claude-opus-4-5"],
    ["VERTEX_CLAUDE_OPUS_4_20250514", "claude-opus-4-0"],
  ])("the constant %s is %s", (name, expected) => {
    expect(isSdkConstant(name)).toBe(true);
    expect(named(name)).toBe(expected);
  });

  test.each(["CLAUDE_MODEL", "CLAUDE_API_KEY", "DEFAULT_CLAUDE_4", "claude-opus-4-7", "claude"])(
    "%s is not an SDK constant",
    (name) => expect(isSdkConstant(name)).toBe(false),
  );

  test.each(["claude-saga-10-1", "claude-opus-6", "claude-sonnet-latest"])(
    "%s is inferred to be adaptive-only",
    (id) => {
      const model = { id, inferred: true, enabled: "rejected", adaptive: "ok", status: "active" };
      expect(catalogue.identify(id)).toMatchObject({ model });
    },
  );

  test("gives an unlisted 4.6 id the levels of 4.6", () => {
    const effortLevels = ["low", "medium", "high", "max"];
    expect(catalogue.identify("claude-4.6")).toMatchObject({ model: { effortLevels } });
  });

  test.each(["claude", "claude-", "claude-a", "a", "Claude4", "1", "claude-4-", "a/", "a."])(
    "finishes on a megabyte of %s",
    (piece) => expect(takesAdaptive(piece.repeat(1e6 / piece.length))).toBe(false),
  );
});

describe("the guard", () => {
  test.each(table)("and the parser say $adaptive of $id", ({ id, adaptive }) => {
    expect(takesAdaptive(id)).toBe(adaptive);
    expect(passesGuard(id)).toBe(adaptive);
  });

  test("agrees with the parser on generated ids", () => {
    const piece = fc.constantFrom(
      ..."opus Sonnet saga mythos latest preview v1 v2:0 20250514 16k 0 3 4 5 6 10 45".split(" "),
    );
    const mark = fc.constantFrom("-", "-", "-", ".", "@", ":");
    const prefix = fc.constantFrom("", "us.anthropic.", "anthropic/", "my-", "İ/");
    const id = fc
      .tuple(prefix, piece, fc.array(fc.tuple(mark, piece), { maxLength: 4 }))
      .map(([before, first, rest]) => `${before}claude-${first}${rest.flat().join("")}`);
    fc.assert(
      fc.property(id, (text) => {
        expect(passesGuard(text)).toBe(takesAdaptive(text));
      }),
      { seed: 46, numRuns: 20_000 },
    );
  });

  test("and the parser find no model in arbitrary text", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        expect(catalogue.identify(text).kind).not.toBe("claude");
        expect(passesGuard(text)).toBe(false);
      }),
      { seed: 46, numRuns: 2000 },
    );
  });
});

describe("the config's models", () => {
  const profile = "arn:aws:bedrock:us-east-1:1:application-inference-profile/x1";
  const custom = createCatalogue({
    [profile]: "claude-opus-4-7",
    "claude-prod-2": "claude-opus-5",
    "claude-prod-7": "claude-haiku-4-5",
    cheap: "glm-5",
    small: "claude-haiku-6",
    "claude-haiku-6": {
      like: "claude-haiku-4-5",
      effortLevels: ["low"],
      bedrockIds: ["anthropic.claude-haiku-6-20270601-v1:0"],
    },
    "claude-opus-4-5": { like: "claude-opus-4-5", status: "retired" },
  });

  test.each([
    [profile, "claude-opus-4-7", true],
    [`${profile}2`, "opaque", false],
    ["claude-prod-2", "claude-opus-5", true],
    ["claude-prod-7", "claude-haiku-4-5", false],
    ["cheap", "foreign", false],
    ["small", "claude-haiku-6", false],
    ["us.anthropic.claude-haiku-6-20270601-v1:0", "claude-haiku-6", false],
    ["claude-haiku-6-5", "claude-haiku-6-5", true],
    ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5", false],
  ])("%s is %s", (id, expected, adaptive) => {
    expect(named(id, custom)).toBe(expected);
    expect(passesGuard(id, custom)).toBe(adaptive);
  });

  test("a new row takes capabilities from its like, and a corrected one keeps its ids", () => {
    expect(custom.models[0]).toMatchObject({ enabled: "ok", effortLevels: ["low"], datedIds: [] });
    expect(custom.identify("claude-opus-4-5@20251101")).toMatchObject({
      model: { status: "retired", vertexId: "claude-opus-4-5@20251101" },
    });
  });

  test.each([{ mine: "opus" }, { mine: { like: "claude-opsu-5-6" } }])("refuses %j", (models) => {
    expect(() => createCatalogue(models)).toThrow(/models\["mine"\].*nearest is claude-opus-5-6/);
  });
});
