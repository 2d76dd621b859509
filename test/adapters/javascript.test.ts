import { describe, expect, test } from "vitest";
import { loadAdapter, loadModelTest } from "./javascript.js";
import { VARIANTS } from "./table.js";

describe.for(VARIANTS)("$name", (variant) => {
  test("each request becomes what the map says, and the original stays", () => {
    const { adaptRequest } = loadAdapter(["body"], { variant });
    for (const { name, request, expected } of variant.rows) {
      const given = structuredClone(request);
      expect(adaptRequest(given), name).toStrictEqual(expected);
      expect(given, name).toStrictEqual(request);
      expect(adaptRequest(expected), name).toStrictEqual(expected);
    }
  });

  test("a branch's test agrees with the map", () => {
    const { policy } = variant.options;
    const passes = loadModelTest(policy);
    for (const { model } of variant.rows.map(({ request }) => request)) {
      expect(passes(model), model).toBe(policy.catalogue.identify(model).model?.adaptive === "ok");
    }
    expect(passes(undefined)).toBe(false);
  });
});

test.for([undefined, null, "text", [1], { requests: [{ id: 1 }] }, { model: 5, temperature: 0 }])(
  "%j is no request, and passes",
  (body) => expect(loadAdapter(["body", "batches"]).adaptRequest(body)).toStrictEqual(body),
);

test("a resource keeps its this, its other arguments and its properties, even if frozen", () => {
  const messages = Object.freeze({
    name: "messages",
    create(request, options) {
      return [this.name, request, options];
    },
  });
  const { create, name } = loadAdapter(["sdk"]).adapted(messages);
  const model = "claude-opus-4-7";
  expect(create({ model, temperature: 0 }, "options")).toEqual([name, { model }, "options"]);
});

test.for(["sdk", "body", "converse", "invoke-model", "ai-sdk", "langchain"])(
  "the part for %s loads as JavaScript",
  (part) => expect(Object.keys(loadAdapter([part]))).not.toEqual([]),
);
