import { positionsIn } from "./lines.js";

/** Takes a BOM. An error names a line, where Node 20 gives only an offset. */
export function parseJson(saved: string): unknown {
  const text = saved.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) {
      error.message = error.message.replace(/at position (\d+).*/, (_, offset: string) => {
        return `on line ${positionsIn(text)(Number(offset)).line}`;
      });
    }
    throw error;
  }
}
