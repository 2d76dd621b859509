import type { Span, Syntax } from "../../core/forms.js";
import { type Parse, Reader } from "../../core/tree-sitter/index.js";
import { walk } from "../../core/tree.js";
import { declarations } from "./declarations.js";
import { expressions } from "./expressions.js";
import { statements } from "./statements.js";

const OPENING_TAG = "<?php ";
const TEMPLATE = /^\s*(<|@\w|\{\{)/;

/** A text with no opening tag is a fragment of code, where PHP itself would see only HTML. */
export function readPhp(text: string, parse: Parse): Syntax {
  const reader = new Reader<void>(
    {
      expressions,
      statements: { ...statements, ...declarations },
      blocks: ["compound_statement", "colon_block"],
    },
    undefined,
  );
  if (/<\?(php|=)/i.test(text)) return reader.syntax(parse(text));
  // Its code is in the syntax of a template engine, on which error recovery would spend seconds.
  if (TEMPLATE.test(text))
    return { ...reader.syntax(parse(text)), errors: [{ start: 0, end: text.length }] };

  const syntax = reader.syntax(parse(OPENING_TAG + text));
  const shift = (span: Span): void => {
    span.start = Math.max(0, span.start - OPENING_TAG.length);
    span.end = Math.max(0, span.end - OPENING_TAG.length);
  };
  walk(syntax.body, shift);
  [...syntax.comments, ...syntax.errors].forEach(shift);
  return syntax;
}
