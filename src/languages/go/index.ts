import { withImportsSettled } from "../core/c-family/leftovers.js";
import type { Language } from "../core/language.js";
import { spell } from "../core/printing/index.js";
import { loadParser, Reader } from "../core/tree-sitter/index.js";
import { expressions } from "./expressions.js";
import { grammar } from "./grammar.js";
import { namespaces } from "./namespaces.js";
import { realigned } from "./realign.js";
import { settleScopes } from "./scopes.js";
import { statements } from "./statements.js";
import { settleUnread } from "./unused.js";

export async function loadGo(): Promise<Language> {
  const parse = await loadParser("go");
  const reader = new Reader({ expressions, statements, blocks: ["block"] }, undefined);
  return {
    name: "go",
    semantics: { wholeDivision: true, loopsOver: "values" },
    namespaces,
    nominalTypes: true,
    fieldsStartAtZero: true,
    detachedMethods: true,
    renamedField: (field, wireName) =>
      new RegExp(`\\b${field}\\s+\\S+\\s+\`[^\`]*json:"${wireName}[",]`),
    read(text) {
      // The grammar wants a line ending after some last statements, which a fragment may lack.
      const parsed = parse(text.endsWith("\n") ? text : `${text}\n`);
      const syntax = reader.syntax(parsed);
      syntax.body.end = text.length;
      settleScopes(syntax.body, text, parsed.root.find("package_clause") !== undefined);
      return syntax;
    },
    spell(module, asked) {
      const { edits, blanks } = settleUnread(module, asked);
      const splices = spell(module, withImportsSettled(module, edits), grammar);
      return realigned(module.text, [...splices, ...blanks], parse);
    },
  };
}
