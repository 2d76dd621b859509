/** Turns fixes into the new texts of their files, each known to parse. */

import { type SourceFile, homeOf } from "../analysis/names/program.js";
import { type Edit, type Splice, Unspellable } from "../languages/core/edits.js";
import type { Module } from "../languages/core/language.js";
import { applySplices } from "../languages/core/printing/splices.js";
import { targetOf } from "../languages/core/printing/survey.js";
import { overlaps } from "../languages/core/tree.js";
import { groupBy } from "../util/group-by.js";
import type { Fix } from "./fix.js";
import { withLeftovers } from "./leftovers.js";

export interface ChangeSet {
  /** By absolute path. They leave out the fixes that failed. */
  texts: Map<string, string>;
  /** The same as splices, for the files that are edited. */
  splices: Map<string, Splice[]>;
  /** The fixes that cannot be written, alone or beside earlier ones, each with the reason. */
  failed: Map<Fix, string>;
}

const moduleEdited = (edit: Edit): Module => homeOf(targetOf(edit)).module;

/** The absolute paths of the files that a fix edits. */
export function pathsEdited({ edits }: Fix): string[] {
  return [...new Set(edits.map((edit) => homeOf(targetOf(edit)).file.path))];
}

function spellChecked(module: Module, edits: Edit[]): Splice[] {
  const { language, text, path, errors } = module;
  const splices = language.spell(module, withLeftovers(edits));
  if (
    splices.length &&
    language.read(applySplices(text, splices), path).errors.length > errors.length
  )
    throw new Unspellable("the edited code would not parse");
  return homeOf(module.body).region.toFileSplices(splices);
}

interface Part {
  fix: Fix;
  edit: Edit;
}

/** Tries all of a module's fixes at once, and halves the list to find those that fail. */
function spellModule(module: Module, parts: Part[], failed: ChangeSet["failed"]): Splice[] {
  let splices: Splice[] = [];
  let accepted: Edit[] = [];
  const accept = (batch: [Fix, Part[]][]): void => {
    const edits = [...accepted, ...batch.flatMap(([, own]) => own.map(({ edit }) => edit))];
    try {
      splices = spellChecked(module, edits);
      accepted = edits;
    } catch (error) {
      if (!(error instanceof Unspellable)) throw error;
      const half = batch.length >> 1;
      if (!half) return batch.forEach(([fix]) => failed.set(fix, error.message));
      accept(batch.slice(0, half));
      accept(batch.slice(half));
    }
  };
  accept([...groupBy(parts, ({ fix }) => fix)]);
  return splices;
}

/** Where two fixes clash, the earlier one stands. */
export function changeSetOf(fixes: Fix[]): ChangeSet {
  const failed: ChangeSet["failed"] = new Map();
  for (;;) {
    const failures = failed.size;
    const live = fixes.filter((fix) => !failed.has(fix));
    const parts = live.flatMap((fix) => fix.edits.map((edit): Part => ({ fix, edit })));
    const byFile = new Map<SourceFile, Splice[]>();
    for (const [module, own] of groupBy(parts, ({ edit }) => moduleEdited(edit))) {
      const { file } = homeOf(module.body);
      const [earlier, splices] = [byFile.get(file) ?? [], spellModule(module, own, failed)];
      // A request that is written as text lies inside the code around it.
      if (splices.some((splice) => earlier.some((other) => overlaps(splice, other))))
        for (const { fix } of own) failed.set(fix, "two edits change the same code");
      byFile.set(file, [...earlier, ...splices]);
    }
    // A fix that failed in one file must come out of the others.
    if (failed.size > failures) continue;
    const texts = new Map(
      live.flatMap(({ files = [] }) => files.map(({ path, text }) => [path, text])),
    );
    for (const [{ path, text }, splices] of byFile) texts.set(path, applySplices(text, splices));
    const splices = new Map([...byFile].map(([{ path }, own]) => [path, own]));
    return { texts, splices, failed };
  }
}
