import type { Rule } from "../src/engine/rule.js";

/** `src/engine/moves` raises it, since a move is judged by a whole run on the new ids. */
export const targetModel: Rule = {
  name: "target-model",
  severity: "warning",
  summary: "--target-model moves this id, or is kept from moving it",
  fix: "writes the new id, and fixes its requests for the new model",
};
