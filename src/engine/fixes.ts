/** Turns the fixes that rules ask for into splices that are known to parse. */

import { findLeftovers } from "../edits/leftovers.js";
import { type Edit, type Splice, Unspellable } from "../languages/core/edits.js";
import type { Module, Region } from "../languages/core/language.js";
import { applySplices } from "../languages/core/printing/splices.js";

function spellChecked(module: Module, region: Region, edits: Edit[]): Splice[] {
  const { language, text, path, errors } = module;
  const splices = language.spell(module, [...edits, ...findLeftovers(edits).edits]);
  if (
    splices.length &&
    language.read(applySplices(text, splices), path).errors.length > errors.length
  ) {
    throw new Unspellable("the edited code would not parse");
  }
  return region.toFileSplices(splices);
}

interface Spelt<Fix> {
  /** In the file. They leave out the fixes that failed. */
  splices: Splice[];
  /** The fixes that cannot be written, alone or beside earlier ones, each with the reason. */
  failed: Map<Fix, string>;
}

/** Tries all the fixes at once, and halves the list to find those that fail. */
export function spellFixes<Fix extends { edits: Edit[] }>(
  module: Module,
  region: Region,
  fixes: Fix[],
): Spelt<Fix> {
  const result: Spelt<Fix> = { splices: [], failed: new Map() };
  let accepted: Edit[] = [];
  const accept = (batch: Fix[]): void => {
    const edits = [...accepted, ...batch.flatMap((fix) => fix.edits)];
    try {
      result.splices = spellChecked(module, region, edits);
      accepted = edits;
    } catch (error) {
      if (!(error instanceof Unspellable)) throw error;
      const half = batch.length >> 1;
      if (!half) return void result.failed.set(batch[0] as Fix, error.message);
      accept(batch.slice(0, half));
      accept(batch.slice(half));
    }
  };
  if (fixes.length) accept(fixes);
  return result;
}
