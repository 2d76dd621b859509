/** What the language of a node's file allows an edit to write. */

import { moduleOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";

/** Whether new conditions, variables and helpers can be written here. */
export function writesLogic(node: Node): boolean {
  return !!moduleOf(node).language.writesLogic;
}

export function isTypeChecked(node: Node): boolean {
  return /\.[cm]?tsx?$/.test(moduleOf(node).path);
}
