/** Whether the project's version of a library is too old for the adapter. */

import { homeOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import type { Library } from "../../project/pins/index.js";
import { oldPinAt } from "../../scanner/pins.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";

/** `paths` are the files whose pins count. */
export function pinObstacles(
  library: Library | undefined,
  at: Node,
  paths = [homeOf(at).file.path],
): Obstacle[] {
  const [pin] = paths.flatMap((path) => oldPinAt(at, library, "adaptive", path) ?? []);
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
