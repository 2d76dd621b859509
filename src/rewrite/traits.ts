/** What the language of a node's file allows an edit to write. */

import type { Access, Node } from "../languages/core/forms.js";
import { moduleOf } from "../analysis/names/program.js";

export function isWrittenIn(node: Node, ...languages: string[]): boolean {
  return languages.includes(moduleOf(node).language.name);
}

/** Whether new conditions, variables and helpers can be written here. */
export function writesLogic(node: Node): boolean {
  return !!moduleOf(node).language.writesLogic;
}

/** How the language of this node reads a key of a plain record. */
export function recordNotation(node: Node): Access["notation"] {
  return isWrittenIn(node, "javascript") ? "dot" : "index";
}

export function isTypeChecked(node: Node): boolean {
  return /\.[cm]?tsx?$/.test(moduleOf(node).path);
}
