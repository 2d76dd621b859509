/** What the languages share in which one expression can search a list. */

import { textOf } from "../../analysis/names/program.js";
import type { Edit } from "../../languages/core/edits.js";
import { type TextPick, type TextRead, allOrNone, isBehindTest } from "./read.js";

export type Writer = (read: TextRead) => Edit[] | undefined;

/** Unpacking names its block before the list, and has no expression to replace. */
export const eachPick =
  (write: (pick: TextPick, read: TextRead) => Edit | undefined) =>
  (read: TextRead, picks: TextPick[] = read.picks): Edit[] | undefined =>
    allOrNone(
      picks.map((pick) => {
        // Where there is no text block, the first one is still the one to look at.
        if (isBehindTest(pick.node, read, false)) return [];
        const edit = pick.node.end > pick.content.start ? write(pick, read) : undefined;
        return edit && [edit];
      }),
    );

/** The list's text, if it is a chain of members that may be evaluated twice. */
export function again({ content }: TextPick): string | undefined {
  const text = textOf(content);
  return /^[@$]?\w+((\.|->|\?\.|&\.)\w+(\(\))?|\[(['":]\w+['"]?)\])*$/.test(text)
    ? text
    : undefined;
}
