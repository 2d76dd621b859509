import { type Edit, type Splice, type StatementCode, Unspellable } from "../core/edits.js";
import type { If, Node, Statement } from "../core/forms.js";
import type { Module } from "../core/language.js";
import { spell } from "../core/printing/index.js";
import { keyOf, someBelow } from "../core/tree.js";
import { grammar, HEREDOC } from "./grammar.js";

export function spellRuby(module: Module, edits: Edit[]): Splice[] {
  const splices = spell(module, withModifiersOpened(edits), grammar);
  if (splices.some((splice) => movesHeredocBody(splice, module.text))) {
    throw new Unspellable("the line to change starts a heredoc");
  }
  return splices;
}

/** A heredoc's body starts on the next line, so its own line must stay one line. */
function movesHeredocBody({ start, end, text }: Splice, source: string): boolean {
  if (!(text + source.slice(start, end)).includes("\n")) return false;
  const lineEnd = source.indexOf("\n", start);
  const line = source.slice(
    source.lastIndexOf("\n", start - 1) + 1,
    lineEnd < 0 ? undefined : lineEnd,
  );
  return HEREDOC.test(line);
}

/** The modifier `if` or `unless` whose one statement this is. */
function modifierOf(statement: Node): If | undefined {
  const choice = statement.parent?.parent;
  const isModifier = choice?.kind === "if" && statement.start < choice.test.start;
  return isModifier && statement.parent === choice.whenTrue ? choice : undefined;
}

interface Opened {
  before: StatementCode[];
  body: StatementCode[];
  after: StatementCode[];
}

/** `a if test` holds one statement, so it becomes `if test … end` to take more. */
function withModifiersOpened(edits: Edit[]): Edit[] {
  const opened = new Map<If, Opened>();
  const open = (choice: If, statement: Statement): Opened => {
    const parts = opened.get(choice) ?? {
      before: [],
      body: [{ kind: "source", node: statement }],
      after: [],
    };
    opened.set(choice, parts);
    return parts;
  };

  const others = edits.filter((edit) => {
    const target =
      "statement" in edit ? edit.statement : edit.kind === "remove" ? edit.node : undefined;
    const choice = target && modifierOf(target);
    if (!choice) return true;
    const parts = open(choice, target as Statement);
    if (edit.kind === "insert") parts[edit.side].push(...edit.code);
    else parts.body = edit.kind === "replace-statement" ? edit.code : [];
    return false;
  });

  const rewritten = [...opened].map(([choice, { before, body, after }]): Edit => {
    const whenTrue = [...before, ...body, ...after];
    if (whenTrue.length > 0) {
      const test = { kind: "source", node: choice.test } as const;
      return {
        kind: "replace-statement",
        statement: choice,
        code: [{ kind: "if", test, whenTrue, whenFalse: [] }],
      };
    }
    if (someBelow(choice.test, mayHaveEffect))
      throw new Unspellable("its condition may have an effect");
    return { kind: "remove", node: choice };
  });
  return [...others, ...rewritten];
}

/** By convention a method that ends in `?` only answers. */
function mayHaveEffect(node: Node): boolean {
  if (node.kind !== "call") return node.kind === "assignment";
  const { callee } = node;
  const name = callee.kind === "access" ? keyOf(callee) : callee.kind === "name" ? callee.name : "";
  return !name?.endsWith("?");
}
