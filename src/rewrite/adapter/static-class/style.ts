/** Makes a generated class look like the file beside it. */

const TEMPLATE_INDENT = 4;

function indentUnitOf(text: string): string {
  // The first line under an opening brace at the margin.
  return (
    /^\S.*(?<=\{)\s*\n([ \t]+)[^\s*]|^\{\s*\n([ \t]+)\S/m.exec(text)?.slice(1).join("") ?? "    "
  );
}

export function inStyleOf(neighbour: string, code: string): string {
  const unit = indentUnitOf(neighbour);
  return code
    .replace(/^(?: {4})+/gm, (spaces) => unit.repeat(spaces.length / TEMPLATE_INDENT))
    .replaceAll("\n", neighbour.includes("\r\n") ? "\r\n" : "\n");
}

/** The notice that opens a file, with the blank lines after it. Builds often insist on one. */
export function licenceOf(text: string): string {
  const opening = /^\uFEFF?((?:\/\*[^]*?\*\/|\/\/.*(?:\r?\n\/\/.*)*)(?:\r?\n)+)/.exec(text)?.[1];
  const isNotice =
    opening && /copyright|licen[cs]e/i.test(opening) && !/\.(cs|java)\b/.test(opening);
  return isNotice ? opening : "";
}
