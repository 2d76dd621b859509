import type { Code, Helper } from "../../../src/languages/core/edits.js";
import { javascript } from "../../../src/languages/javascript/index.js";
import { toolsFor } from "../support/outline.js";

/** The shared tools, for a file of this name. */
export function toolsAs(path: string) {
  return toolsFor({
    ...javascript,
    read: (text) => javascript.read(text, path),
    spell: (module, edits) => javascript.spell({ ...module, path }, edits),
  });
}

export const name = (text: string): Code => ({ kind: "verbatim", text });
export const exact = (value: string): Code => ({ kind: "value", value, exact: true });
export const lines = (...rows: string[]) => rows.join("\n");

export const isNew: Helper = {
  shape: "version",
  name: "isNew",
  comment: "True for new ids.",
  parameter: "model",
  pattern: String.raw`v(\d)`,
  since: 200,
  unversioned: "new",
  passing: [],
  failing: [],
};
