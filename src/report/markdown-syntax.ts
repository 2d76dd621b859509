/** Markdown's blocks, in which users' text stays text. */

import { visible } from "./plain.js";

/** GitHub turns `@name` into a mention even after a backslash, so it is set apart by a comment. */
export function prose(text: string): string {
  return visible(text)
    .replace(/[\\`*_[\]<>|&~#$]/g, "\\$&")
    .replace(/(?<!\w)@(?=\w)/g, "@<!---->");
}

function fenceFor(text: string, shortest: number): string {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(Math.max(shortest, longest + 1));
}

export function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}${fence}`;
}

export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [head, head.map(() => "---"), ...rows.map((row) => row.map(prose))]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export function section(title: string, body: string): string {
  return body === "" ? "" : `### ${title}\n\n${body}`;
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const space = text.includes("`") ? " " : "";
  return fence + space + visible(text) + space + fence;
}

export const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");

/** An item of a task list, with further blocks below its title. */
export function task(title: string, blocks: string[]): string {
  const body = blocks
    .filter((block) => block !== "")
    .map((block) => block.replace(/^(?=.)/gm, "  "));
  return [`- [ ] ${title}`, ...body].join("\n\n");
}
