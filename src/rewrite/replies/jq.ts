/** The first text block in a `jq` filter. Like the index, the search gives `null` for an error's body. */

import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Edit } from "../../languages/core/edits.js";
import type { TextRead } from "./read.js";

/** A quoted filter that reads the text, and at most has a default for it. */
const FILTER =
  /^(['"])(\.content(?:\[[01]\]| *\| *(?:first|\.\[[01]\]))(?: *\| *)?\.text)(?: *\/\/ *(?:empty|"[^"]*"))?\1$/;

export function inJq({ picks: [{ node }, another], form }: TextRead): Edit[] | undefined {
  const path = FILTER.exec(textOf(node))?.[2];
  if (!path || another || form !== "json") return undefined;
  const from = node.start + 1;
  const text = "[.content[]? | select(.text)][0].text";
  return [{ kind: "splice", node: moduleOf(node).body, from, to: from + path.length, text }];
}
