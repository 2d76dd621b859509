/** Turns a read of a reply by position into one that works with or without a thinking block. */

import { moduleOf } from "../../analysis/names/program.js";
import { findOrphan } from "../../edits/leftovers.js";
import { type Edit, Unspellable } from "../../languages/core/edits.js";
import type { LanguageName } from "../../languages/core/language.js";
import { targetOf } from "../../languages/core/printing/survey.js";
import type { PositionalRead } from "../../scanner/replies/positional.js";
import { inCSharp } from "./csharp.js";
import { inGo } from "./go.js";
import { inJava } from "./java.js";
import { inJavaScript } from "./javascript/index.js";
import { inJq } from "./jq.js";
import { leaveThinkingOut, readThinkingIfAny } from "./no-thinking.js";
import { inPhp } from "./php.js";
import { inPython } from "./python/index.js";
import type { TextRead } from "./read.js";
import { inRuby } from "./ruby.js";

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

function draft({ node, picks, means, provenance }: PositionalRead): Edit[] | undefined {
  if (means === "thinking") return readThinkingIfAny(picks.flatMap(({ uses }) => uses));
  if (!provenance) return undefined;
  // Only a list that an expression stands for has a provenance.
  const read = { ...provenance, picks } as TextRead;
  return means === "rest" ? leaveThinkingOut(read) : WRITERS[moduleOf(node).language.name]?.(read);
}

/** `undefined` where no fix is certain. Sends that share a read get equal edits for it. */
export function fixOfRead(read: PositionalRead): Edit[] | undefined {
  const module = moduleOf(read.node);
  try {
    const edits = draft(read);
    const isSound =
      edits?.every((edit) => moduleOf(targetOf(edit)) === module) && !findOrphan(edits);
    return edits && isSound && module.language.spell(module, edits, "trial").length
      ? edits
      : undefined;
  } catch (error) {
    if (error instanceof Unspellable) return undefined;
    throw error;
  }
}
