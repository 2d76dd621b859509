/** The suppression comments that bear on a node. */

import { homeOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { memo } from "../util/memo.js";
import { Directives, ignoresWholeFile } from "./directives.js";

export const directivesOf = memo((module: Module) => new Directives(module.text));

const isIgnored = memo(({ text }: { text: string }) => ignoresWholeFile(text));

export function statedModels(place: Node): string[] | undefined {
  return directivesOf(homeOf(place).module).models(place.start);
}

/** With `use`, the comments that do so are marked as needed. */
export function isSuppressed(rule: string, places: Node[], use = false): boolean {
  const homes = places.map(homeOf);
  const comments = places.flatMap((place) =>
    directivesOf(homeOf(place).module).ignoring(place.start, rule),
  );
  for (const comment of use ? comments : []) comment.used = true;
  return comments.length > 0 || homes.some(({ file }) => isIgnored(file));
}
