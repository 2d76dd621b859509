/** The one implementation of `Language.spell`. A language describes itself in a `Grammar`. */

export { spell } from "./spell.js";
export type { Addition, Grammar, Prelude, Wanted } from "./grammar.js";
export type { Printer } from "./printer.js";
export { fileStyle, type Style } from "./style.js";
export { Level, type Printed } from "./precedence.js";
export { bracketed, group, hardline, indent, join, line } from "./doc.js";
export type { Doc } from "./doc.js";
export { parenthesizedIfBroken } from "./logic.js";
export { isSameHelper } from "./same-helper.js";
export { withoutSoleWhens } from "./sole-when.js";
