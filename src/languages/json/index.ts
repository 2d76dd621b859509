import type { Splice } from "../core/edits.js";
import type { Node } from "../core/forms.js";
import type { Language } from "../core/language.js";
import { bracketed, type Grammar, Level, type Printer, spell } from "../core/printing/index.js";
import { readJson } from "./read.js";

/** How far around a splice to look for the spacing of colons and commas. */
const NEARBY = 120;

const grammar: Grammar = {
  // A long line never breaks: in JSON Lines it is one value.
  style: { quotedKeys: true, trailingCommas: false, padded: false, width: Infinity },
  quotes: ['"'],
  key: (name, printer) =>
    `${printer.style.quotedKeys || /\W/.test(name) ? printer.string(name) : name}: `,
  expression(code, printer) {
    if (code.kind !== "record") return undefined;
    const layout = { padded: printer.style.padded, broken: expandsRecords(printer) };
    return { doc: bracketed("{", printer.members(code.members), "}", layout), level: Level.atom };
  },
};

export const json: Language = {
  name: "json",
  data: true,
  read: (text) => readJson(text),
  spell: (module, edits) =>
    spell(module, edits, grammar).map((splice) => spacedLikeNeighbours(splice, module.text)),
};

/** A new record has a member per line where the one it replaces, or those beside it, do. */
function expandsRecords({ place, source }: Printer): boolean {
  const isTall = (node: Node) => !source.sameLine(node.start, node.end);
  const holder = place.kind === "entry" ? place.parent : place;
  if (holder?.kind !== "record") return false;
  const beside = holder.members.filter(({ value }) => value.kind === "record");
  return isTall(holder) && (beside.length === 0 || beside.some(({ value }) => isTall(value)));
}

function spacedLikeNeighbours(splice: Splice, source: string): Splice {
  if (splice.text.includes("\n")) return splice;
  const nearby = source.slice(Math.max(0, splice.start - NEARBY), splice.end + NEARBY);
  const tight = new Set<string>();
  if (/":\S/.test(nearby) && !nearby.includes('": ')) tight.add(": ");
  if (/,"\w+":/.test(nearby) && !/, "\w+":/.test(nearby)) tight.add(", ");
  const text = splice.text.replaceAll(/"(?:[^"\\]|\\.)*"|[:,] /g, (token) =>
    tight.has(token) ? token.trimEnd() : token,
  );
  return { ...splice, text };
}
