import { expect, test } from "vitest";
import { applySplices } from "../../../src/languages/core/printing/splices.js";

const at = (start, end, text) => ({ start, end, text });

test("splices apply in any order, and insertions at one offset keep theirs", () => {
  const splices = [at(3, 4, ""), at(1, 2, "B"), at(1, 1, "x"), at(1, 1, "y")];
  expect(applySplices("abcd", splices)).toBe("axyBc");
});

test("overlapping or stray splices throw", () => {
  expect(() => applySplices("abcd", [at(0, 2, ""), at(1, 3, "")])).toThrow(/overlap/);
  expect(() => applySplices("abcd", [at(3, 9, "")])).toThrow(/outside/);
});
