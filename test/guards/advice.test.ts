import { expect, test } from "vitest";
import { createCatalogue } from "../../src/models/catalogue.js";
import { NEEDS_A_BUDGET } from "../../transforms/stale-guard.js";

test("the pattern that findings suggest matches just the models with no adaptive thinking", () => {
  const catalogue = createCatalogue();
  const ids = catalogue.models.flatMap((model) =>
    catalogue.spellings(model).map((id) => ({ id, isOld: model.adaptive !== "ok" })),
  );
  expect(ids.filter(({ id, isOld }) => new RegExp(NEEDS_A_BUDGET).test(id) !== isOld)).toEqual([]);
});
