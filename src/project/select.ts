import type { Policy } from "../policy.js";
import { mayBeRequestAsJson, mentionsManualThinking, mentionsSend, passesGate } from "./gate.js";
import type { Layout } from "./layout.js";
import { unminified } from "./names.js";
import { readIf, type Reading } from "./read.js";

/** The file's text, if the engine should see it. */
export function readCandidate(path: string, asked: Asked): Reading | undefined {
  return readIf(path, (text) => isCandidate(path, text, asked));
}

/** A model that the user names may be any send's. */
type Asked = Pick<Policy, "assumeModel" | "targets">;

export function isCandidate(path: string, text: string, { assumeModel, targets }: Asked): boolean {
  const passes = (part: string): boolean =>
    passesGate(part) || ((assumeModel ?? targets) !== undefined && mentionsSend(part));
  if (path.endsWith(".json") && !mayBeRequestAsJson(text)) return false;
  return passes(text) && passes(unminified(path, text));
}

interface Selection {
  covered: number;
  /** Texts are not kept, so that memory does not grow with the tree. */
  candidates: string[];
  /** The files that mention manual thinking, by the flag that would cover them. */
  leftOut: { tests: string[]; docs: string[] };
}

export function select(
  paths: string[],
  layout: Layout,
  asked: Asked,
  onFile?: (done: number, path: string) => void,
): Selection {
  const selection: Selection = { covered: 0, candidates: [], leftOut: { tests: [], docs: [] } };
  for (const [index, path] of paths.entries()) {
    onFile?.(index, path);
    const coverage = layout.coverage(path);
    if (coverage === "covered") {
      selection.covered += 1;
      if (readCandidate(path, asked)) selection.candidates.push(path);
    } else if (coverage !== "excluded" && readIf(path, mentionsManualThinking)?.text) {
      selection.leftOut[coverage].push(path);
    }
  }
  return selection;
}
