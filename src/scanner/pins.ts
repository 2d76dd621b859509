/** Which version of a library the code at a place runs with. */

import { homeOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";
import { type Library, type OldPin, findOldPin, pinnedAtLeast } from "../project/pins/index.js";

/** The pin that keeps the library from a feature. */
export function oldPinAt(
  place: Node,
  library: Library | undefined,
  feature: keyof Library["since"] = "adaptive",
  path = homeOf(place).file.path,
): (OldPin & { library: string }) | undefined {
  if (!library) return undefined;
  const pin = findOldPin(library, [feature], path, homeOf(place).program.project.readText);
  return pin && { ...pin, library: library.name };
}

export function isPinnedAtLeast(place: Node, library: Library, version: string): boolean {
  const { file, program } = homeOf(place);
  return pinnedAtLeast(library, version, file.path, program.project.readText);
}
