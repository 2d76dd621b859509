/** Whether the project's version of a library is too old for the adapter. */

import { moduleOf, programOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import { findOldPin, type Library } from "../../project/pins/index.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";

/** `paths` are the files whose pins count. */
export function oldPin(
  library: Library | undefined,
  at: Node,
  paths = [moduleOf(at).path],
): Obstacle["pin"] {
  if (!library) return undefined;
  const { readText } = programOf(at).project;
  const [pin] = paths.flatMap((path) => findOldPin(library, ["adaptive"], path, readText) ?? []);
  return pin && { ...pin, library: library.name };
}

export function pinObstacles(library: Library | undefined, at: Node, paths?: string[]): Obstacle[] {
  const pin = oldPin(library, at, paths);
  if (!pin) return [];
  const message = `${pin.library} ${pin.pinned} cannot send adaptive thinking`;
  return [{ code: "sdk-too-old", message, at, pin }];
}

/** The send's library, for an adapter that works with it from this version on. */
export function librarySince(
  { dialects: [{ library }] }: Send,
  version: string,
): Library | undefined {
  return library && { ...library, since: { adaptive: [version] } };
}
