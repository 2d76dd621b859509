/** Reads `match` as a chain of `if` statements. */

import type { Block, Expression, Node, Span, Statement } from "../../core/forms.js";
import { meaning } from "../../core/meanings.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { matchedBy } from "../../core/tree-sitter/patterns.js";
import { invented } from "../invented.js";
import type { Read } from "./context.js";

const CONSTANTS = /^(string|concatenated_string|integer|float|true|false|none)$/;

export function readMatch(node: SyntaxNode, read: Read): Statement {
  const subjects = node.all("subject").filter((subject) => subject.isNamed);
  // Each test reads the subject again, which is right only where that has no effect.
  const [only] = subjects;
  const subject = only && !node.find(",") && /^[\w.]+$/.test(only.text) ? only : undefined;

  const evaluations = subjects.map((each) =>
    invented(build.evaluation(each, read.expression(each))),
  );
  const once = subjects.length === 1 ? evaluations[0]?.value : undefined;
  if (once) matchedBy(once, node.child("body")?.filter("case_clause") ?? []);

  let chain: Block | undefined;
  for (const clause of (node.child("body")?.named ?? []).toReversed()) {
    const test = readTest(clause, subject, once, read);
    const body = clause.type === "case_clause" ? read.body(clause, "consequence") : undefined;
    const at = build.between(clause, node);
    if (body && !test) chain = body;
    else {
      const arm = body ?? build.block(clause, []);
      chain = build.block(
        at,
        [build.ifStatement(at, test ?? read.other(clause), arm, chain)],
        true,
      );
    }
  }
  return build.block(node, [...evaluations, ...(chain ? [chain] : [])]);
}

/** `undefined` for a case that always matches. */
function readTest(
  clause: SyntaxNode,
  subject: SyntaxNode | undefined,
  once: Expression | undefined,
  read: Read,
): Expression | undefined {
  const patterns = clause.filter("case_pattern");
  const [pattern] = patterns;
  if (clause.type !== "case_clause" || !pattern) return undefined;
  const guardClause = clause.child("guard");
  const guard = guardClause && read.inner(guardClause);
  const isSingle = !clause.find(",");
  if (isSingle && pattern.text === "_") return guard;

  const at = build.between(clause, patterns.at(-1) ?? pattern);
  const plain = subject && isSingle && readEquality(at, pattern, subject, read);
  const parts = plain ? [] : patterns.flatMap((each) => readLoosely(each, read));
  // Where the subject is read only once, a case of one value still means an equality.
  const [value] = isSingle && /^([\w.]+|"[^"]*"|'[^']*')$/.test(pattern.text) ? parts : [];
  const isValue = once && (value?.kind === "literal" || value?.kind === "access");
  const test =
    plain ||
    meaning(
      build.other(at, [...(subject ? [read.expression(subject)] : []), ...parts]),
      isValue ? build.binary(at, "==", once, value) : undefined,
    );
  return invented(
    guard ? build.binary(build.between(at, guard), "and", invented(test), guard) : test,
  );
}

function readEquality(
  at: Span,
  pattern: SyntaxNode,
  subject: SyntaxNode,
  read: Read,
): Expression | undefined {
  const [inner, extra] = pattern.children;
  if (!inner || extra) return undefined;
  const options = inner.type === "union_pattern" ? inner.children : [inner];
  let test: Expression | undefined;
  for (const option of options.filter(({ type }) => type !== "|")) {
    const value = readValue(option, read);
    if (!value) return undefined;
    const equality = invented(build.binary(at, "==", read.expression(subject), value));
    test = test ? invented(build.binary(at, "or", test, equality)) : equality;
  }
  return test;
}

/** A lone name in a pattern is not a value: it captures. */
function readValue(node: SyntaxNode, read: Read): Expression | undefined {
  if (CONSTANTS.test(node.type)) return read.expression(node);
  const [first, ...keys] = node.named;
  if (node.type !== "dotted_name" || !first) return undefined;
  if (keys.length === 0 && node.parent?.type !== "class_pattern") return undefined;
  return keys.reduce<Expression>(
    (object, key) => build.dot(build.between(first, key), object, key),
    read.expression(first),
  );
}

/** The values that a pattern reads and the names that it captures. */
function readLoosely(node: SyntaxNode, read: Read): Node[] {
  const value = readValue(node, read);
  if (value) return [value];
  if (node.type === "identifier") {
    return [build.assignment(node, read.expression(node), build.other(node))];
  }
  const parts = node.type === "keyword_pattern" ? node.named.slice(1) : node.named;
  return parts.flatMap((part) => readLoosely(part, read));
}
