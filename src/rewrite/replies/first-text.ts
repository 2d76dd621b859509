/** Turns a read of a reply's text by position into a read of its first text block. */

import { moduleOf } from "../../analysis/names/program.js";
import { type Edit, Unspellable } from "../../languages/core/edits.js";
import type { LanguageName } from "../../languages/core/language.js";
import type { PositionalRead } from "../../scanner/replies/positional.js";
import { inGo } from "./go.js";
import { inJavaScript } from "./javascript/index.js";
import { inJq } from "./jq.js";
import { inPython } from "./python/index.js";
import type { TextRead } from "./read.js";
import { inCSharp, inJava, inPhp, inRuby } from "./searches.js";

const WRITERS: Partial<Record<LanguageName, (read: TextRead) => Edit[] | undefined>> = {
  javascript: inJavaScript,
  python: inPython,
  go: inGo,
  java: inJava,
  csharp: inCSharp,
  php: inPhp,
  ruby: inRuby,
  shell: inJq,
};

/** `undefined` where no fix is certain. Sends that share a read get equal edits for it. */
export function readFirstText({ node, picks, provenance }: PositionalRead): Edit[] | undefined {
  if (!provenance) return undefined;
  // Only a list that an expression stands for has a provenance.
  const read = { ...provenance, picks } as TextRead;
  const module = moduleOf(node);
  try {
    const edits = WRITERS[module.language.name]?.(read);
    return edits && module.language.spell(module, edits, "trial").length ? edits : undefined;
  } catch (error) {
    if (error instanceof Unspellable) return undefined;
    throw error;
  }
}
