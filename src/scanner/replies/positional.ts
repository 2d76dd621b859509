/** Finds code that takes a reply's blocks by position. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { areExclusive, conditionsOf } from "../../analysis/control.js";
import { hasFallback, isAsserted } from "../../analysis/failing.js";
import { withinSteps } from "../../analysis/fuel.js";
import { textOf } from "../../analysis/names/program.js";
import { inSameFunction } from "../../analysis/places.js";
import type { Call, Node } from "../../languages/core/forms.js";
import { isWithin } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { callsOfPartial } from "../sends/partials.js";
import type { Send } from "../sends/send.js";
import {
  type BlockKind,
  type BlockUse,
  servesAnyBlock,
  staysInView,
  usesOf,
} from "./block-uses.js";
import { type Contents, contentsBeside, contentsOf } from "./contents.js";
import { type UsedPick, countsBlocks, takesEitherOrder } from "./either-order.js";
import { insistentPicks } from "./insisting.js";
import type { Pick } from "./picks.js";
import { evidentFrom, type Provenance, provenanceOf } from "./provenance.js";

export interface PositionalRead {
  node: Node;
  index: number;
  wants: BlockKind;
  /** Each place that takes this block. There are several where a test of its type repeats it. */
  picks: [UsedPick, ...UsedPick[]];
  /** What the code was written for, where that is plain: the first text block, the thinking, or all after that. */
  means?: "text" | "thinking" | "rest";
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
  const fixed = used.filter((pick) => pick.index >= 0 && !takesEitherOrder(pick, used, lists));
  return grouped(fixed).flatMap((group) => {
    const [{ node, index }] = group;
    const wants = wantedBy(group);
    if (!wants || (wants === "other" && send && forcesTool(send))) return [];
    const means = meaningOf(group, wants, { lists, picks: used }, send);
    const provenance =
      means && means !== "thinking"
        ? ((send && provenanceOf(group, send)) ?? evidentFrom(group))
        : undefined;
    return [{ node, index, wants, picks: group, means, provenance }];
  });
}

function meaningOf(
  group: PositionalRead["picks"],
  wants: BlockKind,
  { lists, picks }: { lists: Contents["lists"]; picks: UsedPick[] },
  send: Send | undefined,
): PositionalRead["means"] {
  const [{ node, index, skips, content }] = group;
  const uses = group.flatMap((pick) => pick.uses);
  const isNear = (other: Node): boolean => inSameFunction(other, node);
  if (
    uses.some(({ does }) => does === "write") ||
    lists.some((list) => isNear(list) && countsBlocks(list))
  )
    return undefined;
  if (skips)
    return content && send && mayHave(send, send.dialects[0].thinking) ? "rest" : undefined;
  if (picks.some((one) => one.skips && isNear(one.node))) return undefined;
  if (wants === "thinking")
    return index === 0 && group.every(staysInView) && uses.every(({ does }) => does !== "test")
      ? "thinking"
      : undefined;
  const isFirst = index === 0 || (index === 1 && !!send && followsThinking(send, node, picks));
  return wants === "text" && isFirst ? "text" : undefined;
}

/** A test of `content[0]` goes with the reads of it, and reads of the text go together. */
function grouped(picks: UsedPick[]): PositionalRead["picks"][] {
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
  const groups: PositionalRead["picks"][] = [];
  for (const pick of picks.toSorted((a, b) => a.node.start - b.node.start)) {
    const companions = isDirect(pick) && pick.content ? companionsOf(pick) : [];
    const group = groups.find(([first]) => companions.includes(first));
    if (group) group.push(pick);
    else groups.push([pick]);
  }
  return groups;
}

/** Nothing, if the code works whatever kind of block is there. */
function wantedBy(group: PositionalRead["picks"]): BlockKind | undefined {
  const [{ index, unpacked, skips }] = group;
  const uses = group.flatMap((pick) => pick.uses);
  const has = (kind: BlockKind): boolean => uses.some((use) => use.kind === kind);
  const tests = uses.filter(({ does, kind }) => does === "test" && kind === "thinking");
  // Showing the thinking when there is some is fine. Failing when there is none is not.
  const isInsistedOn =
    tests.some(({ node }) => isAsserted(node)) ||
    uses.some(({ node }) =>
      conditionsOf(node).some(
        ({ test, enforced }) => enforced && tests.some((use) => isWithin(use.node, test)),
      ),
    );
  if (index === 0 && tests.length > 0 && !has("text") && !isInsistedOn) return undefined;
  const kinded = uses.filter(({ kind }) => kind);
  const hasDefault = ({ kind, node }: BlockUse): boolean =>
    kind === "thinking" && hasFallback(node);
  if (index === 0 && kinded.length > 0 && kinded.every(hasDefault) && group.every(staysInView))
    return undefined;
  if (has("thinking")) return has("text") ? "other" : "thinking";
  if (has("other")) return "other";
  if (has("text")) return "text";
  const isFree = index === 0 && !skips && !(unpacked && uses.length > 0);
  return isFree && group.every(servesAnyBlock) ? undefined : "other";
}

function mayHave({ root }: Send, path: readonly string[]): boolean {
  return !root || trace(root, path, NOWHERE).some(({ state }) => state !== "absent");
}

/** Block 1 is the first text unless block 0 is read as text too, or a server's tool came first. */
function followsThinking(send: Send, node: Node, picks: UsedPick[]): boolean {
  const isAlsoText = ({ index, uses, node: first }: UsedPick): boolean =>
    index === 0 && uses.some(({ kind }) => kind === "text") && !areExclusive(first, node);
  if (picks.some(isAlsoText)) return false;
  return mayHave(send, send.dialects[0].thinking) || !mayHave(send, ["tools"]);
}

/** A turn in which a tool is forced has no thinking. */
function forcesTool({ root, dialects: [{ toolChoice }] }: Send): boolean {
  if (!root || !toolChoice) return false;
  const isForcing = ({ node, state }: { node: Node; state: string }): boolean =>
    state === "value" && /\b(any|tool)\b|OfTool|ChoiceTool/.test(textOf(node));
  return trace(root, toolChoice, NOWHERE).every(isForcing);
}
