import { languageOfFence, prepareLanguage, preparedLanguage } from "../list.js";
import type { Format } from "../core/language.js";
import { type Fence, fencesIn } from "./fences.js";
import { regionOf } from "./region.js";

/** Other fences hold no site, and are not worth a parser. */
const WORTH_READING = /thinking|reasoning_?config|budget_?tokens/i;

function fencesWorthReading(page: string): Fence[] {
  return fencesIn(page).filter(({ start, end }) => WORTH_READING.test(page.slice(start, end)));
}

/** What follows a fence that never closes may be prose, so no language gets to edit it. */
function readerOf(fence: Fence): ReturnType<typeof languageOfFence> {
  return fence.closed ? languageOfFence(fence.name) : undefined;
}

export const markdown: Format = {
  async prepare(page) {
    const entries = fencesWorthReading(page).flatMap((fence) => readerOf(fence)?.entry ?? []);
    await Promise.all([...new Set(entries)].map(prepareLanguage));
  },

  regions: (page, path) =>
    fencesWorthReading(page).flatMap((fence) => {
      const reader = readerOf(fence);
      if (!reader) return [];
      return regionOf(page, fence, preparedLanguage(reader.entry), path + reader.extension);
    }),

  unread: (page) =>
    fencesWorthReading(page)
      .filter((fence) => !readerOf(fence))
      .map(({ start, end }) => ({ start, end })),
};
