/** Finds code that takes a reply's blocks by position. */

import { areExclusive } from "../../analysis/control.js";
import { withinSteps } from "../../analysis/fuel.js";
import { textOf } from "../../analysis/names/program.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Call, Node } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { callsOfPartial } from "../sends/partials.js";
import type { Send } from "../sends/send.js";
import { type BlockKind, type BlockUse, usesOf } from "./block-uses.js";
import { type Contents, contentsBeside, contentsOf } from "./contents.js";
import { type UsedPick, takesEitherOrder } from "./either-order.js";
import { insistentPicks } from "./insisting.js";
import { type Group, type Meaning, forcesTool, meaningOf, wantedBy } from "./intent.js";
import type { Pick } from "./picks.js";
import { evidentFrom, type Provenance, provenanceOf } from "./provenance.js";

export interface PositionalRead {
  node: Node;
  index: number;
  wants: BlockKind;
  picks: Group;
  means?: Meaning;
  /** What the list is, if all that reaches it is the content of a Claude reply. */
  provenance?: Provenance;
}

/** A reply that is handed through much code must leave enough for the request's own questions. */
const STEPS = 20_000;

export const positionalReads = memo((send: Send): PositionalRead[] => {
  // A method that is handed on answers through the call that was given it.
  const given = [...(send.context?.frames.values() ?? [])].find((one) =>
    isWithin(send.node, one.call),
  );
  const ofPartial = callsOfPartial(send);
  const calls = ofPartial.length ? ofPartial : [given?.call ?? send.call];
  return calls.flatMap((call) => withinSteps(STEPS, () => readsOf(send, call)) ?? unexamined(call));
});

/** Where the steps run out, the reads in the send's own function are not known to be safe. */
function unexamined(call: Call | undefined): PositionalRead[] {
  const picks = call ? contentsOf(call).picks.filter(({ node }) => inSameFunction(node, call)) : [];
  return picks.filter(({ index }) => index >= 0).map(withoutFix);
}

export const withoutFix = (pick: Pick): PositionalRead => ({
  node: pick.node,
  index: pick.index,
  wants: "thinking",
  picks: [{ ...pick, uses: [] }],
});

function readsOf(send: Send, call: Call | undefined): PositionalRead[] {
  const contents = call ? contentsOf(call) : contentsBeside(send.node);
  const insistent = call ? insistentPicks(call, contents.lists, send) : [];
  return [...readsIn(contents, send), ...insistent.map(withoutFix)];
}

/** With no send, the lists are not known to be a reply's. */
export function readsIn({ lists, picks }: Contents, send?: Send): PositionalRead[] {
  const used = picks.map((pick) => ({ ...pick, uses: usesOf(pick) }));
  const fixed = used.filter((pick) => pick.index !== -1 && !takesEitherOrder(pick, used, lists));
  return grouped(fixed).flatMap((group) => {
    const [{ node, index }] = group;
    const wants = wantedBy(group);
    if (!wants || (wants === "other" && send && forcesTool(send))) return [];
    const means = meaningOf(group, wants, lists, used, send);
    const provenance =
      means && means !== "thinking"
        ? ((send && provenanceOf(group, send)) ?? evidentFrom(group))
        : undefined;
    return [{ node, index, wants, picks: group, means, provenance }];
  });
}

/** A test of `content[0]` goes with the reads of it, and reads of the text go together. */
function grouped(picks: UsedPick[]): Group[] {
  const written = ({ content }: UsedPick): string =>
    content ? textOf(content).replaceAll(/[?!&\s]/g, "") : "";
  const isDirect = ({ node, uses }: UsedPick): boolean =>
    node.kind !== "variable" && uses.every(({ place }) => isWithin(node, place));
  const usesAll = (some: UsedPick[]): BlockUse[] => some.flatMap(({ uses }) => uses);
  const companionsOf = (pick: UsedPick): UsedPick[] => {
    const near = picks.filter(
      (other) =>
        isDirect(other) &&
        inSameFunction(other.node, pick.node) &&
        written(other) === written(pick),
    );
    const same = near.filter(({ index }) => index === pick.index);
    if (usesAll(same).some(({ does }) => does === "test")) return same;
    if (usesAll(same).some(({ kind = "text" }) => kind !== "text")) return [];
    // `thinks ? content[1].text : content[0].text` is one read.
    const isOtherArm = (other: UsedPick): boolean =>
      other.index + pick.index === 1 &&
      areExclusive(other.node, pick.node) &&
      usesAll([other, pick]).every(({ does, kind }) => does === "read" && kind === "text");
    return [...same, ...near.filter(isOtherArm)];
  };
  const groups: Group[] = [];
  for (const pick of picks.toSorted((a, b) => a.node.start - b.node.start)) {
    const companions = isDirect(pick) && pick.content ? companionsOf(pick) : [];
    const group = groups.find(([first]) => companions.includes(first));
    if (group) group.push(pick);
    else groups.push([pick]);
  }
  return groups;
}
