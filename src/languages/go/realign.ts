import type { Splice } from "../core/edits.js";
import { applySplices, inOrder } from "../core/printing/splices.js";
import type { Parse } from "../core/tree-sitter/index.js";
import { misalignments } from "./columns.js";

/** A stretch of the edited text, and by how much the edits in it made the text longer. */
interface Change {
  start: number;
  end: number;
  growth: number;
  corrections: Splice[];
}

function changesOf(splices: Splice[]): Change[] {
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const growth = text.length - (end - start);
    const change = { start: start + shift, end: end + shift + growth, growth, corrections: [] };
    shift += growth;
    return change;
  });
}

function joinTouching(changes: Change[]): Change[] {
  const joined: Change[] = [];
  for (const change of changes.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || last.end < change.start) {
      joined.push(change);
      continue;
    }
    last.end = Math.max(last.end, change.end);
    last.growth += change.growth;
    last.corrections.push(...change.corrections);
  }
  return joined;
}

/** Adds the padding that gofmt would change around the splices, if the text there had it right. */
export function realigned(text: string, unsorted: Splice[], parse: Parse): Splice[] {
  const splices = inOrder(unsorted);
  const edited = applySplices(text, splices);
  const changes = changesOf(splices);
  const corrections = misalignments(edited, changes, parse);
  if (corrections.length === 0 || misalignments(text, splices, parse).length > 0) return splices;

  const padding = corrections.map((gap) => ({ ...gap, growth: 0, corrections: [gap] }));
  let shift = 0;
  return joinTouching([...changes, ...padding]).map(({ start, end, growth, corrections }) => {
    const inside = corrections.map((gap) => ({
      start: gap.start - start,
      end: gap.end - start,
      text: gap.text,
    }));
    const original = { start: start - shift, end: end - shift - growth };
    shift += growth;
    return { ...original, text: applySplices(edited.slice(start, end), inside) };
  });
}
