/** Writes new imports among a file's first ones. */

import { groupBy } from "../../../util/group-by.js";
import { memo } from "../../../util/memo.js";
import type { Needed } from "../../core/edits.js";
import type { Imports } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { ifBroken, softline } from "../../core/printing/doc.js";
import { group, hardline, indent, join, line } from "../../core/printing/index.js";
import type { Addition, Doc } from "../../core/printing/index.js";
import { ownImportsIn } from "../own-imports.js";
import { toolingOf } from "../tooling.js";
import { nameKey, Section, sectionOf, statementKey } from "./import-order.js";

/** The name `*` is the module itself. */
export interface NewImport extends Needed {
  local: string;
  /** The statement that it joins, if any. */
  into?: Imports;
}

interface Line {
  section: number;
  key: string;
  doc: Doc;
}

export function takesNames({ names }: Imports): boolean {
  return names.every(({ imported }) => imported !== "*");
}

/** `loose` holds the lines that have no import to stand beside. */
export function placeImports(
  imports: NewImport[],
  runs: Imports[][],
  file: Module,
): { additions: Addition[]; loose: Doc[] } {
  const sorted = imports.toSorted((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1));
  const additions = sorted.flatMap((wanted): Addition[] => {
    const { into, name } = wanted;
    const before = into?.names.find(({ imported }) => nameKey(imported) > nameKey(name));
    return into ? [{ kind: "import-name", into, text: specifierOf(wanted), before }] : [];
  });
  const sectionIn = memo((statement: Imports): number =>
    sectionOf(statement.module, ownImportsIn(statement, file.path).length > 0),
  );

  const lines = linesFor(
    sorted.filter(({ into }) => !into),
    toolingOf(file).singleImports,
  );
  const loose: Doc[] = [];
  lines.forEach(({ section, key, doc: text }, index) => {
    const opens = lines[index - 1]?.section !== section;
    const closes = lines[index + 1]?.section !== section;
    // The project's own modules may be in reach only after a change to `sys.path`.
    const isPeer = (statement: Imports): boolean => sectionIn(statement) === section;
    const own = section >= Section.firstParty && runs.findLast((one) => one.some(isPeer));
    const run = (own || runs[0]) ?? [];
    const peers = run.filter(isPeer);
    const next = peers.find((peer) => keyOf(peer) > key);
    const nextSection = run.find((statement) => sectionIn(statement) > section);
    const [lastPeer, last] = [peers.at(-1), run.at(-1)];
    const add = (side: "before" | "after", statement: Imports, doc: Doc): void => {
      additions.push({ kind: "lines", side, statement, doc });
    };

    if (next) add("before", next, text);
    else if (lastPeer) add("after", lastPeer, text);
    else if (nextSection) add("before", nextSection, [text, closes ? hardline : ""]);
    else if (last) add("after", last, [opens ? hardline : "", text]);
    else loose.push([opens && index > 0 ? hardline : "", text]);
  });
  return { additions, loose };
}

function keyOf(imports: Imports): string {
  const isFrom = imports.names.some(({ imported, local }) => imported !== "*" || !local);
  return `${statementKey(imports.module, isFrom)} ${nameKey(imports.names[0]?.imported ?? "")}`;
}

function specifierOf({ module, name, local }: NewImport): string {
  const imported = name === "*" ? module : name;
  return imported === local ? local : `${imported} as ${local}`;
}

function linesFor(imports: NewImport[], isEachAlone = false): Line[] {
  const groups = groupBy(imports, (one) => (isEachAlone || one.name === "*" ? one : one.module));
  return [...groups.values()]
    .map((wanted): Line => {
      const [{ module, name, own }] = wanted;
      const key = `${statementKey(module, name !== "*")} ${nameKey(name)}`;
      const names = join([",", line], wanted.map(specifierOf));
      const list = [ifBroken("("), indent([softline, names, ifBroken(",")]), softline];
      const doc =
        name === "*" ? ["import ", names] : group([`from ${module} import `, list, ifBroken(")")]);
      return { section: sectionOf(module, own), key, doc };
    })
    .sort((a, b) => a.section - b.section || (a.key < b.key ? -1 : 1));
}
