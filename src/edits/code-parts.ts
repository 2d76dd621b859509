import type { Node } from "../languages/core/forms.js";

interface CodeParts {
  /** The user's nodes that the code reuses. */
  sources: Node[];
  /** The names in its verbatim text. */
  words: Set<string>;
}

/** Looks through any nest of edits and code. */
export function partsOfCode(
  code: unknown,
  parts: CodeParts = { sources: [], words: new Set() },
): CodeParts {
  if (typeof code !== "object" || code === null || "start" in code) return parts;
  const { kind, node, text } = code as { kind?: string; node?: Node; text?: string };
  if (kind === "source" && node) parts.sources.push(node);
  if (kind === "verbatim")
    for (const word of text?.match(/(?<![.\w$])[\w$]+/g) ?? []) parts.words.add(word);
  for (const part of Object.values(code)) partsOfCode(part, parts);
  return parts;
}
