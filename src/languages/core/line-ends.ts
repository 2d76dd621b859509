/** No parser sees a lone CR: it becomes an LF, which leaves every offset where it was. */

import type { Format, Region } from "./language.js";

export function plainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

function writingCarriageReturns(region: Region): Region {
  return {
    ...region,
    toFileSplices: (splices) =>
      region
        .toFileSplices(splices)
        .map((splice) => ({ ...splice, text: splice.text.replace(/\r?\n/g, "\r") })),
  };
}

export function withPlainLineEnds(format: Format): Format {
  return {
    prepare: async (text) => format.prepare?.(plainLineEnds(text)),
    regions(text, path) {
      const plain = plainLineEnds(text);
      const regions = format.regions(plain, path);
      // Tools add a last LF to such a file, so the commoner ending decides.
      const usesReturns = plain !== text && text.split("\n").length * 2 <= plain.split("\n").length;
      return usesReturns ? regions.map(writingCarriageReturns) : regions;
    },
    unread: (text) => format.unread?.(plainLineEnds(text)) ?? [],
  };
}
