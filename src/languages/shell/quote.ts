/** Carries splices of a decoded text back into the script, quoted as each place needs. */

import { type Splice, Unspellable } from "../core/edits.js";
import { joinTouching } from "../core/excerpt.js";
import { QUOTES } from "./decode.js";
import { HOLE, type Quoting, type ShellPiece, type ShellText } from "./text.js";

/** An offset in the script, and the piece whose quoting holds there. */
interface Place {
  offset: number;
  piece: ShellPiece;
}

export function quoteWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${escape(text, "single")}'`;
}

export function toScript(text: ShellText, splices: Splice[]): Splice[] {
  return joinTouching(splices).map((splice) => {
    if (splice.text.includes(HOLE)) throw new Unspellable("a shell expansion would have to move");
    const [from, to] = placesOf(text, splice);
    const [opened, resumed] = [from.piece.quoting, to.piece.quoting];
    const turn =
      opened === resumed ? "" : (QUOTES[opened]?.close ?? "") + (QUOTES[resumed]?.open ?? "");
    const { start, end, text: written } = withinMargin(text, splice, from, to);
    return { start, end, text: escape(written, opened) + turn };
  });
}

/**
 * Between two characters there may be quotes that close and open, so a splice can start and end on
 * either side of them. The best pair has the same quoting, and is not inside an expansion's own.
 */
function placesOf(text: ShellText, { start, end }: Splice): [Place, Place] {
  const place = (at: number, side: "before" | "after"): Place[] => {
    const piece = text.pieceAt(at);
    return piece ? [{ offset: text[side](at), piece }] : [];
  };
  const starts = [...place(start, "before"), ...place(start - 1, "after")];
  const ends = [...place(end - 1, "after"), ...place(end, "before")];
  const cost = ([from, to]: [Place, Place]) =>
    (from.piece.quoting === to.piece.quoting ? 0 : 4) +
    (from.piece.expansion ? 2 : 0) +
    (from.piece.quoting === "bare" ? 1 : 0);
  const [best] = starts
    .flatMap((from) => ends.map((to): [Place, Place] => [from, to]))
    .filter(([from, to]) => from.offset <= to.offset)
    .sort((a, b) => cost(a) - cost(b));
  if (!best) throw new Unspellable("the word to change is empty");
  return best;
}

/** `<<-` strips the tabs that start a line: new lines get them, and a line that goes loses them. */
function withinMargin(text: ShellText, splice: Splice, from: Place, to: Place): Splice {
  if (!text.margin) return { start: from.offset, end: to.offset, text: splice.text };
  const [start, end] = [text.before(splice.start), text.before(splice.end)];
  return { start, end, text: splice.text.replaceAll("\n", `\n${text.margin}`) };
}

function escape(text: string, quoting: Quoting): string {
  switch (quoting) {
    case "bare":
      return text && quoteWord(text);
    case "single":
      return text.replaceAll("'", "'\\''");
    case "double":
      return text.replaceAll(/[\\$`"]/g, "\\$&");
    case "ansi":
      return text.replaceAll(/[\\']/g, "\\$&");
    case "heredoc":
      return text.replaceAll(/[\\$`]/g, "\\$&");
    case "verbatim":
      return text;
  }
}
