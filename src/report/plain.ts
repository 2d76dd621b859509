/** Users' text, made safe and fit for a line of a report. */

const CONTROLS = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const LONGEST_CODE_LINE = 240;

/** Control characters become visible, so that a file cannot steer a terminal or forge a line. */
export function visible(text: string): string {
  return text.replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A line of code to show: no ending or BOM, and of a very long one, the part that matters. */
export function codeLine(text: string): string {
  const line = text.replace(/^\uFEFF/, "").replace(/\r?\n$/, "");
  if (line.length <= LONGEST_CODE_LINE) return visible(line);
  const start = Math.max(0, line.search(/thinking\W{1,9}(?:type|budget)/i) - LONGEST_CODE_LINE / 4);
  const end = start + LONGEST_CODE_LINE;
  return visible(`${start > 0 ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`);
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${amount === 1 ? one : many}`;
}

/** A first word that is a name, such as a model's id, keeps its case. */
export function sentence(text: string): string {
  const started = text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return text === "" || /[.?!]$/.test(text) ? started : `${started}.`;
}

export function toText(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** JSON.stringify leaves some control characters raw, and `visible` spells them as JSON does. */
export function toJson(value: unknown): string {
  return toText(JSON.stringify(value, undefined, 2).split("\n").map(visible));
}
