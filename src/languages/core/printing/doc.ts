/** Text with places where it may break, laid out as in Wadler's "A prettier printer". */

export type Doc =
  | string
  | Doc[]
  | { kind: "group"; content: Doc; broken: boolean }
  | { kind: "indent"; content: Doc; by?: string }
  /** `flat` is what stands for it on one line. Without it, the line always breaks. */
  | { kind: "line"; flat?: string }
  | { kind: "if-broken"; text: string };

export const line: Doc = { kind: "line", flat: " " };
export const softline: Doc = { kind: "line", flat: "" };
export const hardline: Doc = { kind: "line" };

/** Its lines break together, when it does not fit on one. */
export function group(content: Doc, broken = false): Doc {
  return { kind: "group", content, broken: broken || hasHardline(content) };
}

/** Lines inside it start one unit further in, or `by` further. */
export function indent(content: Doc, by?: string): Doc {
  return { kind: "indent", content, by };
}

export function ifBroken(text: string): Doc {
  return { kind: "if-broken", text };
}

export function join(separator: Doc, docs: Doc[]): Doc {
  return docs.flatMap((doc, index) => (index ? [separator, doc] : [doc]));
}

/** Items between brackets: all on one line, or each on its own. */
export function bracketed(
  open: string,
  items: Doc[],
  close: string,
  options: { padded?: boolean; trailingComma?: boolean; broken?: boolean } = {},
): Doc {
  if (items.length === 0) return open + close;
  const edge = options.padded ? line : softline;
  const last = options.trailingComma ? ifBroken(",") : "";
  return group([open, indent([edge, join([",", line], items), last]), edge, close], options.broken);
}

function hasHardline(doc: Doc): boolean {
  if (typeof doc === "string" || Array.isArray(doc)) {
    return typeof doc !== "string" && doc.some(hasHardline);
  }
  if (doc.kind === "group") return doc.broken;
  if (doc.kind === "indent") return hasHardline(doc.content);
  return doc.kind === "line" && doc.flat === undefined;
}

interface Page {
  width: number;
  lineEnding: string;
  indentUnit: string;
  /** The indentation of the line where the text starts, and the column there. */
  indentation: string;
  column: number;
  /** How much must still fit on the last line. */
  reserve: number;
}

interface Pending {
  doc: Doc;
  indentation: string;
  flat: boolean;
}

export function columnsOf(text: string): number {
  return text.replaceAll("\t", "    ").length;
}

export function render(root: Doc, page: Page): string {
  const stack: Pending[] = [{ doc: root, indentation: page.indentation, flat: false }];
  let output = "";
  let column = page.column;
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { doc, indentation, flat } = next;
    if (typeof doc === "string") {
      output += doc;
      column += doc.length;
    } else if (Array.isArray(doc)) {
      for (const part of doc.toReversed()) stack.push({ doc: part, indentation, flat });
    } else if (doc.kind === "indent") {
      stack.push({
        doc: doc.content,
        indentation: indentation + (doc.by ?? page.indentUnit),
        flat,
      });
    } else if (doc.kind === "group") {
      const fits = () => column + flatWidth(doc) + widthToBreak(stack, page) <= page.width;
      stack.push({ doc: doc.content, indentation, flat: flat || (!doc.broken && fits()) });
    } else if (doc.kind === "if-broken") {
      if (!flat) stack.push({ doc: doc.text, indentation, flat });
    } else if (flat && doc.flat !== undefined) {
      stack.push({ doc: doc.flat, indentation, flat });
    } else {
      output = withoutTrailingBlanks(output) + page.lineEnding + indentation;
      column = columnsOf(indentation);
    }
  }
  return output;
}

function withoutTrailingBlanks(text: string): string {
  let end = text.length;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  return text.slice(0, end);
}

function flatWidth(doc: Doc): number {
  if (typeof doc === "string") return doc.length;
  if (Array.isArray(doc)) return doc.reduce((sum: number, part) => sum + flatWidth(part), 0);
  if (doc.kind === "line") return doc.flat?.length ?? 0;
  return doc.kind === "if-broken" ? 0 : flatWidth(doc.content);
}

/** The width of what is pending, up to the first place where it can break. */
function widthToBreak(stack: Pending[], page: Page): number {
  let width = 0;
  const reachesBreak = (doc: Doc): boolean => {
    if (Array.isArray(doc)) return doc.some(reachesBreak);
    if (typeof doc === "string") width += doc.length;
    else if (doc.kind === "if-broken") width += doc.text.length;
    else return doc.kind === "line" || reachesBreak(doc.content);
    return false;
  };
  return stack.findLast((pending) => reachesBreak(pending.doc)) ? width : width + page.reserve;
}
