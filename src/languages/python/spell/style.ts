import { memo } from "../../../util/memo.js";
import type { Module } from "../../core/language.js";
import { sourceTextOf } from "../../core/printing/source-text.js";
import { type Style, Styles } from "../../core/printing/style.js";
import { toolingOf } from "../tooling.js";

const BLACK = { indentUnit: "    ", width: 88, padded: false, semicolons: false };

/** The style to use where the file shows none. */
export function defaultStyleOf(module: Module): Partial<Style> {
  const { width = BLACK.width, quote = '"' } = toolingOf(module);
  return { ...BLACK, width, quote };
}

/** The style of the file as a whole, in which the formatter's settings have the last word. */
export const styleOf = memo((module: Module): Style => {
  const source = sourceTextOf(module);
  const grammar = { style: defaultStyleOf(module), blocks: "indent", key: String } as const;
  const shown = new Styles(module, source, grammar).at(module.body);
  const { width = shown.width, quote = shown.quote } = toolingOf(module);
  return { ...shown, width, quote };
});
