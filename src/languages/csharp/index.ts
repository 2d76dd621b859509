import { settleMembers } from "../core/c-family/classes.js";
import { withoutPartialRemovals } from "../core/c-family/grammar.js";
import { withImportsSettled } from "../core/c-family/leftovers.js";
import type { Span } from "../core/forms.js";
import type { Language } from "../core/language.js";
import { spell } from "../core/printing/index.js";
import { loadParser, Reader } from "../core/tree-sitter/index.js";
import { expressions } from "./expressions.js";
import { grammar } from "./grammar.js";
import { namespaces } from "./namespaces.js";
import { statements } from "./statements.js";

/** The grammar takes the empty collection, `[]`, for an indexer that lacks its index. */
function isEmptyList({ start, end }: Span, text: string): boolean {
  return end - start === 1 && /^\[\s*\]/.test(text.slice(start, start + 200));
}

export async function loadCsharp(): Promise<Language> {
  const parse = await loadParser("c-sharp");
  const reader = new Reader({ expressions, statements, blocks: ["block"] }, undefined);
  return {
    name: "csharp",
    semantics: { wholeDivision: true, slicesByLength: true },
    fieldsInScope: true,
    fieldsStartAtZero: true,
    namespaces,
    renamedField: (field, wireName) =>
      new RegExp(`\\w\\([^)]*"${wireName}"[^)]*\\)\\][^;={,)]*\\b${field}\\s*[;={,)]`),
    read(text) {
      const syntax = reader.syntax(parse(text));
      settleMembers(syntax.body);
      return { ...syntax, errors: syntax.errors.filter((error) => !isEmptyList(error, text)) };
    },
    spell(module, asked) {
      const edits = withImportsSettled(module, withoutPartialRemovals(asked));
      return spell(module, edits, grammar);
    },
  };
}
