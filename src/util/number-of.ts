/** Numbers objects, so that they can be part of a key made of text. */

import { memo } from "./memo.js";

let numbered = 0;

/** A number that stands for the object in a key. */
export const numberOf = memo((_: object) => ++numbered);
