import type { Syntax } from "../../core/forms.js";
import { Reader, type Parse } from "../../core/tree-sitter/index.js";
import { parseCells } from "../cells.js";
import type { Context } from "./context.js";
import { expressions } from "./expressions.js";
import { statements } from "./statements.js";

export function readPython(text: string, parse: Parse): Syntax {
  const context: Context = {
    parse,
    scope: { kind: "module", outerNames: [] },
    docstrings: [],
    typedDicts: new Set(["TypedDict"]),
    enums: new Set(["Enum", "StrEnum", "IntEnum", "Flag", "IntFlag"]),
  };
  const reader = new Reader({ expressions, statements, blocks: ["block"] }, context);
  const syntax = reader.syntax(parseCells(text, parse));
  const comments = [...syntax.comments, ...context.docstrings].sort((a, b) => a.start - b.start);
  return { ...syntax, comments };
}
