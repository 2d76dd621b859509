/** Short ways to build neutral code. */

import type { Code, Edit, MemberCode, Splice, StatementCode } from "../languages/core/edits.js";
import type { Access, Constant, Expression } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";

export type AccessCode = Extract<Code, { kind: "access" }>;

export const value = (constant: Constant, like?: Expression, exact?: boolean): Code => ({
  kind: "value",
  value: constant,
  like,
  exact,
});
export const source = (node: Expression): Code => ({ kind: "source", node });
export const verbatim = (text: string): Code => ({ kind: "verbatim", text });
export const call = (callee: Code, ...args: Code[]): Code => ({ kind: "call", callee, args });
export const phrase = (...parts: (string | Code)[]): Code => ({ kind: "phrase", parts });
export const record = (members: MemberCode[]): Code => ({ kind: "record", members });
export const entry = (key: string, code: Code): MemberCode => ({ kind: "entry", key, value: code });

export function access(object: Code, key: string, notation: Access["notation"]): AccessCode {
  return { kind: "access", object, key, notation };
}

export function not(code: Code): Code {
  return code.kind === "not" ? code.value : { kind: "not", value: code };
}

/** `undefined` stands for a test that always holds. */
export function allOf(tests: (Code | undefined)[]): Code | undefined {
  const [first, ...rest] = tests.filter((test) => test !== undefined);
  return (
    first &&
    rest.reduce((left, right): Code => ({ kind: "binary", operator: "and", left, right }), first)
  );
}

export function choose(test: Code | undefined, whenTrue: Code, whenFalse: Code): Code {
  if (test?.kind === "not") return choose(test.value, whenFalse, whenTrue);
  return test ? { kind: "conditional", test, whenTrue, whenFalse } : whenTrue;
}

export function membersWhen(
  test: Code | undefined,
  whenTrue: MemberCode[],
  whenFalse: MemberCode[] = [],
): MemberCode[] {
  return test ? [{ kind: "when", test, whenTrue, whenFalse }] : whenTrue;
}

export function statementsIf(
  test: Code | undefined,
  whenTrue: StatementCode[],
  whenFalse: StatementCode[] = [],
): StatementCode[] {
  return test ? [{ kind: "if", test, whenTrue, whenFalse }] : whenTrue;
}

export function textEdit({ body }: Module, { start, end, text }: Splice): Edit {
  return { kind: "splice", node: body, from: start, to: end, text };
}
