/** The values that decoded texts stand for: strings, numbers, and JSON or YAML read as records. */

import type { Entry, Expression, Member, Span, Syntax } from "../core/forms.js";
import type { Language } from "../core/language.js";
import { readModule } from "../core/module.js";
import { build } from "../core/tree-sitter/index.js";
import { json } from "../json/index.js";
import { readJson } from "../json/read.js";
import { type Document, withOrigin } from "./origin.js";
import { HOLE, type ShellText } from "./text.js";

/** Where the script collects the comments and errors of the JSON and YAML in it. */
export type Notes = Pick<Syntax, "comments" | "errors">;

const NUMBER = /^(0|[1-9]\d*)(\.\d+)?$/;
const JSON_OBJECT = /^\s*(\[\s*)?\{\s*["\uFDD1]/;

/** JSON in which an expansion may stand for a value or for members. */
const jsonWithHoles: Language = {
  ...json,
  read: (text) =>
    readJson(text, (foreign) => /^[\w.\uFDD1-]+$/.test(foreign) && foreign.includes(HOLE)),
};

/** A record where the text is a JSON object, and otherwise its plain value. */
export function valueOf(text: ShellText, notes: Notes): Expression {
  if (!JSON_OBJECT.test(text.text)) return plainValueOf(text);
  return formsOf(documentIn(text, jsonWithHoles), notes);
}

export function plainValueOf(text: ShellText): Expression {
  const expansions = text.expansionsIn({ start: 0, end: text.text.length });
  if (expansions.length > 0) return interpolated(text.host, text.text, expansions);
  const value = NUMBER.test(text.text) ? Number(text.text) : text.text;
  return withOrigin(build.literal(text.host, value), { kind: "text", text });
}

export function documentIn(text: ShellText, language: Language): Document {
  return { text, module: readModule({ language, text: text.text, path: "" }) };
}

/** The document's value, with the script's offsets. `readForeign` knows the host's own syntax. */
export function formsOf(
  document: Document,
  notes: Notes,
  readForeign?: (text: string, at: Span) => Expression | undefined,
): Expression {
  const { text, module } = document;
  for (const error of module.errors) notes.errors.push(text.toHost(error));
  for (const comment of module.comments) notes.comments.push(text.toHost(comment));

  function member(node: Member): Member {
    const at = text.toHost(node);
    const value = expression(node.value);
    if (node.kind === "entry")
      return twin<Entry>(build.entry(at, expression(node.key), value), node);
    // An expansion among the members is any number of them, whatever its text.
    return twin(
      build.spread(at, node.value.kind === "other" ? build.other(at, [value]) : value),
      node,
    );
  }

  function expression(node: Expression): Expression {
    const at = text.toHost(node);
    if (node.kind === "record") return twin(build.record(at, node.members.map(member)), node);
    if (node.kind === "list") {
      const items = node.items.map((item) =>
        item.kind === "spread" ? member(item) : expression(item),
      );
      return twin(
        build.list(
          at,
          items.filter((item) => item.kind !== "entry"),
        ),
        node,
      );
    }
    if (node.kind === "wrapper")
      return twin({ ...node, ...at, value: expression(node.value) }, node);
    return twin(leaf(node, at), node);
  }

  function leaf(node: Expression, at: Span): Expression {
    const source = module.text.slice(node.start, node.end);
    const expansions = text.expansionsIn(node);
    if (node.kind === "name") return build.name(at, node.name);
    if (node.kind !== "literal") {
      const only = source === HOLE ? expansions[0] : readForeign?.(source, at);
      return only ? build.wrapper(at, only) : build.other(at, expansions);
    }
    if (expansions.length === 0) return build.literal(at, node.value);
    return build.wrapper(at, interpolated(at, String(node.value), expansions));
  }

  function twin<Form extends Expression | Member>(form: Form, node: Expression | Member): Form {
    return withOrigin(form, { kind: "embedded", document, node });
  }

  const values = module.body.statements.flatMap((statement) =>
    statement.kind === "export" ? [expression(statement.value)] : [],
  );
  return values[0] && !values[1] ? values[0] : build.other(text.host, values);
}

function interpolated(at: Span, text: string, expansions: Expression[]): Expression {
  if (text === HOLE && expansions[0]) return expansions[0];
  const parts = text
    .split(HOLE)
    .flatMap((plain, index) => [plain ? build.literal(at, plain) : undefined, expansions[index]])
    .filter((part) => part !== undefined);
  return { kind: "template", ...build.span(at), parts };
}
