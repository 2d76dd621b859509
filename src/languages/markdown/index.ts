import type { Format, WorthReading } from "../core/language.js";
import { dedentedRegion } from "../core/margins.js";
import { languageOfFence, prepareLanguage, preparedLanguage } from "../list.js";
import { type Fence, fencesIn } from "./fences.js";

/** What follows a fence that never closes may be prose, so no language gets to edit it. */
function readerOf(fence: Fence): ReturnType<typeof languageOfFence> {
  return fence.closed ? languageOfFence(fence.name) : undefined;
}

export function markdown(worthReading: WorthReading): Format {
  const fencesOf = (page: string) =>
    fencesIn(page).filter(({ start, end }) => worthReading(page.slice(start, end)));

  return {
    async prepare(page) {
      const entries = fencesOf(page).flatMap((fence) => readerOf(fence)?.entry ?? []);
      await Promise.all([...new Set(entries)].map(prepareLanguage));
    },

    regions: (page, path) =>
      fencesOf(page).flatMap((fence) => {
        const reader = readerOf(fence);
        if (!reader) return [];
        return dedentedRegion(page, fence, preparedLanguage(reader.entry), path + reader.extension);
      }),

    unread: (page) =>
      fencesOf(page)
        .filter((fence) => !readerOf(fence))
        .map(({ start, end }) => ({ start, end })),
  };
}
