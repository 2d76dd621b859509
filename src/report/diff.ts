import sequences from "diff-sequences";

// The package is CommonJS with a `default` key, which Node and bundlers unwrap differently.
const findCommon = (sequences as { default?: typeof sequences }).default ?? sequences;

interface DiffLine {
  sign: " " | "-" | "+";
  /** With its line ending, if it has one. */
  text: string;
}

/** Lines that are replaced, as index ranges in the old and the new text. */
interface Change {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

export interface Hunk extends Change {
  lines: DiffLine[];
}

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

function changesBetween(oldLines: string[], newLines: string[]): Change[] {
  // The search is quadratic in the differences, and most are lines that only one side has.
  const shared = (lines: string[], other: Set<string>): { text: string; index: number }[] =>
    lines.map((text, index) => ({ text, index })).filter(({ text }) => other.has(text));
  const olds = shared(oldLines, new Set(newLines));
  const news = shared(newLines, new Set(oldLines));

  const changes: Change[] = [];
  let [oldStart, newStart] = [0, 0];
  function agreeAt(oldEnd = oldLines.length, newEnd = newLines.length): void {
    if (oldEnd > oldStart || newEnd > newStart)
      changes.push({ oldStart, oldEnd, newStart, newEnd });
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
  }
  findCommon(
    olds.length,
    news.length,
    (a, b) => olds[a]?.text === news[b]?.text,
    (length, a, b) => {
      for (let step = 0; step < length; step++) {
        agreeAt(olds[a + step]?.index, news[b + step]?.index);
      }
    },
  );
  agreeAt();
  return changes;
}

export function hunksBetween(before: string, after: string, context: number): Hunk[] {
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const changes = changesBetween(oldLines, newLines);
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (const [index, change] of changes.entries()) {
    const lead = Math.min(context, change.oldStart);
    const hunk: Hunk = open ?? {
      oldStart: change.oldStart - lead,
      oldEnd: change.oldStart - lead,
      newStart: change.newStart - lead,
      newEnd: change.newStart - lead,
      lines: [],
    };
    const add = (sign: DiffLine["sign"], texts: string[]): void => {
      for (const text of texts) hunk.lines.push({ sign, text });
    };
    const gap = (changes[index + 1]?.oldStart ?? Infinity) - change.oldEnd;
    open = gap <= 2 * context ? hunk : undefined;
    const trail = oldLines.slice(change.oldEnd, change.oldEnd + (open ? gap : context));

    add(" ", oldLines.slice(hunk.oldEnd, change.oldStart));
    add("-", oldLines.slice(change.oldStart, change.oldEnd));
    add("+", newLines.slice(change.newStart, change.newEnd));
    add(" ", trail);
    hunk.oldEnd = change.oldEnd + trail.length;
    hunk.newEnd = change.newEnd + trail.length;
    if (!open) hunks.push(hunk);
  }
  return hunks;
}
