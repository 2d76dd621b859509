import type { Node } from "@vscode/tree-sitter-wasm";
import type { Span } from "../forms.js";

const WHOLE_STATEMENT = /_(statement|definition|declaration)$|^(method|class|module|command)$/;

/** The stretches that did not parse. A missing token is one character wide, so it can overlap. */
export function errorSpans(node: Node): Span[] {
  if (!node.hasError && !node.isError) return [];
  const children = node.children.filter((child) => child !== null);
  const spans = node.isError ? looseRuns(children) : [];
  for (const child of children) spans.push(...errorSpans(child));
  if (spans.length > 0) return spans;
  const start = Math.max(0, Math.min(node.startIndex, node.endIndex - 1));
  return [{ start, end: Math.max(node.endIndex, start + 1) }];
}

/** An error node can swallow a whole file; the complete statements inside it did parse. */
function looseRuns(children: Node[]): Span[] {
  const runs: Span[] = [];
  let run: Span | undefined;
  for (const child of children) {
    if (WHOLE_STATEMENT.test(child.type) && child.isNamed) run = undefined;
    else if (run) run.end = child.endIndex;
    else runs.push((run = { start: child.startIndex, end: child.endIndex }));
  }
  return runs.filter(({ start, end }) => start < end);
}
