/**
 * Markup can read, call and assign what a script declares. A function after the scripts stands in
 * for it, so that the analysis sees each such name escape.
 */

import { Unspellable } from "../core/edits.js";
import type { Region } from "../core/language.js";

const NAME = /(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g;

/** A whole chain of members that is not called, as in `v-model="form.model"`. */
const CHAIN = /(?<![\w$.])[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)+(?![\w$.(])/g;

function usesOf({ language, text, path }: Region, outside: string): string[] {
  const mentioned = new Set(outside.match(NAME));
  const chains = [...new Set(outside.match(CHAIN))];
  return language.read(text, path).body.statements.flatMap((statement) => {
    if (statement.kind === "imports") {
      return statement.names.flatMap(({ local }) =>
        local && mentioned.has(local) ? `use$(${local})` : [],
      );
    }
    if (statement.kind !== "declaration") return [];
    const { constant, exported, value, variables } = statement;
    const assignable = !constant && value?.kind !== "function" && value?.kind !== "class";
    // Svelte's `export let` is a property, which the parent sets.
    return variables
      .filter(({ name }) => mentioned.has(name) || (assignable && exported))
      .flatMap(({ name }) => [
        assignable ? `${name} = use$(${name})` : `use$(${name})`,
        ...chains
          .filter((chain) => chain.startsWith(`${name}.`))
          .map((chain) => `${chain} = use$()`),
      ]);
  });
}

/** `outside` is the rest of the page's code. */
export function withStandIn(region: Region, outside: string): Region {
  const uses = usesOf(region, outside);
  if (uses.length === 0) return region;
  const { length } = region.text;
  const text = `${region.text}\nmarkup$((use$) => { ${uses.join("; ")} })\n`;
  return {
    ...region,
    text,
    toFileOffset: (offset) => region.toFileOffset(Math.min(offset, length)),
    toFileSplices: (splices) =>
      region.toFileSplices(
        splices.map((splice) => {
          if (splice.end <= length) return splice;
          if (splice.start < text.length - 1) throw new Unspellable("the page's markup uses it");
          // What goes before the last line end of the whole goes before that of the scripts.
          const isBeforeEnd = splice.start < text.length && region.text.endsWith("\n");
          const start = length - (isBeforeEnd ? (region.text.endsWith("\r\n") ? 2 : 1) : 0);
          return { ...splice, start, end: start };
        }),
      ),
  };
}
