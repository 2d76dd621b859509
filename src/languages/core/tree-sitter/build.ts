/** Constructors of the neutral forms. Each takes the span that it stands for first. */

import type * as Forms from "../forms.js";
import type { Expression, Span, Statement, TypeForm } from "../forms.js";

export function span({ start, end }: Span): Span {
  return { start, end };
}

export function between(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

export function literal({ start, end }: Span, value: Forms.Constant): Forms.Literal {
  return { kind: "literal", start, end, value };
}

export function name({ start, end }: Span, text: string): Forms.Name {
  return { kind: "name", start, end, name: text };
}

export function variable({ start, end }: Span, text: string): Forms.Variable {
  return { kind: "variable", start, end, name: text };
}

export function self({ start, end }: Span): Forms.Self {
  return { kind: "self", start, end };
}

/** A string from its pieces: a literal where every piece is plain text. */
export function template(at: Span, parts: Expression[]): Forms.Literal | Forms.Template {
  let text = "";
  for (const part of parts) {
    if (part.kind !== "literal" || typeof part.value !== "string") {
      return { kind: "template", ...span(at), parts };
    }
    text += part.value;
  }
  return literal(at, text);
}

export function dot(at: Span, object: Expression, key: Span & { text: string }): Forms.Access {
  return { kind: "access", ...span(at), object, key: literal(key, key.text), notation: "dot" };
}

export function index(at: Span, object: Expression, key: Expression): Forms.Access {
  return { kind: "access", ...span(at), object, key, notation: "index" };
}

export function entry(at: Span, key: Expression, value: Expression): Forms.Entry {
  return { kind: "entry", ...span(at), key, value };
}

export function spread(at: Span, value: Expression): Forms.Spread {
  return { kind: "spread", ...span(at), value };
}

export function record(
  at: Span,
  members: Forms.Member[],
  notation: Forms.RecordForm["notation"] = "literal",
  typeName?: string,
): Forms.RecordForm {
  return { kind: "record", ...span(at), members, notation, ...(typeName && { typeName }) };
}

export function list(at: Span, items: Forms.List["items"]): Forms.List {
  return { kind: "list", ...span(at), items };
}

/** Named arguments become one last record, which runs from the first of them to the last. */
export function call(
  at: Span,
  callee: Expression,
  positional: Forms.Call["args"],
  named: Forms.Member[] = [],
): Forms.Call {
  const [first, last] = [named[0], named.at(-1)];
  const keywords = first && last ? [record(between(first, last), named, "arguments")] : [];
  return { kind: "call", ...span(at), callee, args: [...positional, ...keywords] };
}

export function conditional(
  at: Span,
  test: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
): Forms.Conditional {
  return { kind: "conditional", ...span(at), test, whenTrue, whenFalse };
}

/** An operator with no neutral meaning, passed as `undefined`, gives `other`. */
export function binary(
  at: Span,
  operator: Forms.Operator | undefined,
  left: Expression,
  right: Expression,
): Forms.Binary | Forms.Other {
  if (!operator) return other(at, [left, right]);
  return { kind: "binary", ...span(at), operator, left, right };
}

export function not(at: Span, value: Expression): Forms.Not {
  return { kind: "not", ...span(at), value };
}

/** `-x`: a literal where `x` is a number. */
export function negative(at: Span, value: Expression): Expression {
  const isNumber = value.kind === "literal" && typeof value.value === "number";
  return isNumber ? literal(at, -Number(value.value)) : other(at, [value]);
}

export function wrapper(
  at: Span,
  value: Expression,
  details?: Pick<Forms.Wrapper, "role" | "type">,
): Forms.Wrapper {
  return { kind: "wrapper", ...span(at), value, ...details };
}

export function other({ start, end }: Span, children: Forms.Node[] = []): Forms.Other {
  return { kind: "other", start, end, children };
}

type Details<Form, Given extends keyof Form> = Omit<Form, "kind" | keyof Span | Given>;

export function func(
  at: Span,
  parameters: Forms.Parameter[],
  body: Forms.Block,
  details?: Details<Forms.FunctionForm, "parameters" | "body">,
): Forms.FunctionForm {
  return { kind: "function", ...span(at), parameters, body, ...details };
}

export function parameter(
  at: Span,
  variables: Forms.Variable[],
  details?: Details<Forms.Parameter, "variables">,
): Forms.Parameter {
  return { kind: "parameter", ...span(at), variables, ...details };
}

export function declaration(
  at: Span,
  variables: Forms.Variable[],
  details?: Details<Forms.Declaration, "variables">,
): Forms.Declaration {
  return { kind: "declaration", ...span(at), variables, ...details };
}

export function assignment(
  at: Span,
  target: Expression,
  value: Expression,
  details?: Details<Forms.Assignment, "target" | "value">,
): Forms.Assignment {
  return { kind: "assignment", ...span(at), target, value, ...details };
}

export function evaluation({ start, end }: Span, value: Expression): Forms.Evaluation {
  return { kind: "evaluation", start, end, value };
}

export function ifStatement(
  at: Span,
  test: Expression,
  whenTrue: Forms.Block,
  whenFalse?: Forms.Block,
): Forms.If {
  return { kind: "if", ...span(at), test, whenTrue, whenFalse };
}

export function loop(
  at: Span,
  body: Forms.Block,
  details?: Partial<Details<Forms.Loop, "body">>,
): Forms.Loop {
  return { kind: "loop", ...span(at), variables: [], header: [], body, ...details };
}

export function returnStatement(at: Span, value?: Expression): Forms.Return {
  return { kind: "return", ...span(at), value };
}

export function jump(at: Span, leaves: Forms.Jump["leaves"], value?: Expression): Forms.Jump {
  return { kind: "jump", ...span(at), leaves, value };
}

export function block(at: Span, statements: Statement[], bare?: boolean): Forms.Block {
  return { kind: "block", ...span(at), statements, ...(bare && { bare }) };
}

/** The body of a function that is one expression. */
export function expressionBody(value: Expression): Forms.Block {
  return block(value, [{ ...returnStatement(value, value), implicit: true }], true);
}

export function typeReference(at: Span, text: string, args: TypeForm[] = []): TypeForm {
  return { kind: "type", ...span(at), shape: "reference", name: text, args };
}

export function typeOfShape(
  at: Span,
  shape: "union" | "open" | "other",
  args: TypeForm[] = [],
): TypeForm {
  return { kind: "type", ...span(at), shape, args };
}
