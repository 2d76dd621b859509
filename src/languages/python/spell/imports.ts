/** Writes new imports among a file's first ones. */

import type { Needed } from "../../core/edits.js";
import type { Imports } from "../../core/forms.js";
import { hardline, type Addition, type Doc } from "../../core/printing/index.js";
import { nameKey, sectionOf, statementKey } from "./import-order.js";

/** The name `*` is the module itself. */
export interface NewImport extends Needed {
  local: string;
  /** The statement that it joins, if any. */
  into?: Imports;
}

interface Line {
  section: number;
  key: string;
  text: string;
}

export function takesNames({ names }: Imports): boolean {
  return names.every(({ imported }) => imported !== "*");
}

/** `loose` holds the lines that have no import to stand beside. */
export function placeImports(
  imports: NewImport[],
  firstImports: Imports[],
): { additions: Addition[]; loose: Doc[] } {
  const sorted = imports.toSorted((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1));
  const additions = sorted.flatMap((wanted): Addition[] => {
    const { into, name } = wanted;
    const before = into?.names.find(({ imported }) => nameKey(imported) > nameKey(name));
    return into ? [{ kind: "import-name", into, text: specifierOf(wanted), before }] : [];
  });

  const lines = linesFor(sorted.filter(({ into }) => !into));
  const loose: Doc[] = [];
  lines.forEach(({ section, key, text }, index) => {
    const opens = lines[index - 1]?.section !== section;
    const closes = lines[index + 1]?.section !== section;
    const peers = firstImports.filter(({ module }) => sectionOf(module) === section);
    const next = peers.find((peer) => keyOf(peer) > key);
    const nextSection = firstImports.find(({ module }) => sectionOf(module) > section);
    const [lastPeer, last] = [peers.at(-1), firstImports.at(-1)];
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
  return statementKey(imports.module, isFrom);
}

function specifierOf({ module, name, local }: NewImport): string {
  const imported = name === "*" ? module : name;
  return imported === local ? local : `${imported} as ${local}`;
}

function linesFor(imports: NewImport[]): Line[] {
  const lines = new Map<string, Line>();
  for (const wanted of imports) {
    const { module, name } = wanted;
    const key = statementKey(module, name !== "*");
    const earlier = lines.get(key)?.text;
    const opening = name === "*" ? "import" : `from ${module} import`;
    const text = `${earlier ? `${earlier},` : opening} ${specifierOf(wanted)}`;
    lines.set(key, { section: sectionOf(module), key, text });
  }
  return [...lines.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
}
