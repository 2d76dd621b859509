import type { Span } from "../forms.js";
import type { Doc } from "./doc.js";

/** What all the edits together do to one item of a list, or one statement of a block. */
export interface Slot<Item extends Span> {
  item: Item;
  before: Doc[];
  /** Absent when the item stays; empty when it goes. */
  instead?: Doc[];
  after: Doc[];
}

export function slotsFor<Item extends Span>(items: Item[]): Map<Span, Slot<Item>> {
  return new Map(items.map((item) => [item, { item, before: [], after: [] }]));
}

/** What is added beside an item that goes takes its place. */
export function settled<Item extends Span>(slot: Slot<Item>): Slot<Item> {
  if (slot.instead?.length !== 0) return slot;
  return { item: slot.item, before: [], instead: [...slot.before, ...slot.after], after: [] };
}

export function isEmptied(slot: Slot<Span>): boolean {
  return slot.instead?.length === 0;
}

export function isChanged(slot: Slot<Span>): boolean {
  return slot.instead !== undefined || slot.before.length + slot.after.length > 0;
}

/** The emptied slots, in runs of neighbours that `adjoin` lets go together. */
export function emptiedRuns<Item extends Span>(
  slots: Slot<Item>[],
  adjoin: (first: Item, second: Item) => boolean,
): Item[][] {
  const runs: Item[][] = [];
  slots.forEach((slot, index) => {
    if (!isEmptied(slot)) return;
    const previous = slots[index - 1];
    const continues = previous && isEmptied(previous) && adjoin(previous.item, slot.item);
    if (continues) runs.at(-1)?.push(slot.item);
    else runs.push([slot.item]);
  });
  return runs;
}

export function spanOf(items: Span[]): Span {
  return { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
}
