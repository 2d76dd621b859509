/** Text as wide as a terminal draws it. */

import { eastAsianWidth } from "get-east-asian-width";
import { visible } from "./plain.js";

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Default_Ignorable_Code_Point}\u1160-\u11FF]/u;

/** Any space but the one in "line 7" or "Claude 4.7". */
const BREAK = / (?!\d)|(?<!\blines?|\b[A-Z][a-z]{1,9}) /;

export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const char of text) {
    if (!ZERO_WIDTH.test(char)) width += eastAsianWidth(char.codePointAt(0) ?? 0);
  }
  return width;
}

/** Breaks at spaces. A word that is too long, such as a path, stays whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of visible(text).split(BREAK)) {
    const last = lines.at(-1);
    if (last === undefined || widthOf(last) + 1 + widthOf(word) > width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

/** The text after a label, with its later lines under its first. `paint` styles the label. */
export function hanging(
  label: string,
  text: string,
  width: number,
  paint = (plain: string): string => plain,
): string[] {
  const indent = widthOf(label);
  return wrap(text, width - indent).map(
    (line, index) => (index === 0 ? paint(label) : " ".repeat(indent)) + line,
  );
}
