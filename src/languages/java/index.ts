import { settleMembers } from "../core/c-family/classes.js";
import { withoutPartialRemovals } from "../core/c-family/grammar.js";
import { withImportsSettled } from "../core/c-family/leftovers.js";
import type { Language } from "../core/language.js";
import { spell } from "../core/printing/index.js";
import { loadParser, Reader } from "../core/tree-sitter/index.js";
import { separateMethods } from "./declarations.js";
import { expressions } from "./expressions.js";
import { grammarFor } from "./grammar.js";
import { namespaces } from "./namespaces.js";
import { statements } from "./statements.js";

export async function loadJava(): Promise<Language> {
  const parse = await loadParser("java");
  const reader = new Reader(
    { expressions, statements, blocks: ["block", "constructor_body"] },
    undefined,
  );
  return {
    name: "java",
    semantics: { wholeDivision: true, patternsAsText: true },
    fieldsInScope: true,
    fieldsStartAtZero: true,
    namespaces,
    renamedField: (field, wireName) =>
      new RegExp(`@\\w+\\([^)]*"${wireName}"[^)]*\\)[^;=,)]*\\b${field}\\s*[;=,)]`),
    read(text) {
      const syntax = reader.syntax(parse(text));
      separateMethods(syntax.body);
      settleMembers(syntax.body);
      return syntax;
    },
    spell(module, asked) {
      const edits = withImportsSettled(module, withoutPartialRemovals(asked));
      const removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? edit.node : [])));
      return spell(module, edits, grammarFor(removed));
    },
  };
}
