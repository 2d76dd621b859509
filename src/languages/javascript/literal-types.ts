/** Decides where TypeScript needs `as const` to keep a new string's literal type. */

import type { Code, Edit, MemberCode, StatementCode } from "../core/edits.js";
import type { Node } from "../core/forms.js";
import { enclosing, keyOf } from "../core/tree.js";

/** `typed`: a contextual type reaches here. `const`: an `as const` does, up to a conditional. */
type Context = "typed" | "const" | "none";

/** New records that must be written with `as const`. */
export const constRecords = new WeakSet<Code>();

/** The edit with `exact` left only on the strings that need `as const`. */
export function withLiteralTypes(edit: Edit): Edit {
  switch (edit.kind) {
    case "replace": {
      const { node, code } = edit;
      // What did for the old string does for the new one.
      if (node.kind === "literal" && typeof node.value === "string" && code.kind === "value") {
        return { ...edit, code: settle(code, "typed") };
      }
      const { parent } = node;
      if (parent?.kind === "wrapper" && parent.role === "const" && !takesConst(code)) {
        return { kind: "replace", node: parent, code: settleBranch(code, "const", parent) };
      }
      return { ...edit, code: settle(code, contextOf(node)) };
    }
    case "add":
      return { ...edit, members: settleMembers(edit.members, contextOf(edit.record)) };
    case "replace-member":
      return { ...edit, members: settleMembers(edit.members, contextOf(edit.member)) };
    case "insert":
    case "replace-statement":
      return { ...edit, code: edit.code.map(settleStatement) };
    default:
      return edit;
  }
}

function takesConst(code: Code): boolean {
  return code.kind === "value" || code.kind === "record";
}

function contextOf(node: Node): Context {
  const { parent } = node;
  const typedIf = (condition: unknown): Context => (condition ? "typed" : "none");
  switch (parent?.kind) {
    case "record":
    case "entry":
    case "list":
      return contextOf(parent);
    case "spread":
    case "conditional":
    case "binary":
      return typedIf(contextOf(parent) === "typed");
    case "wrapper":
      if (parent.role === "const") return "const";
      return parent.type ? "typed" : contextOf(parent);
    case "call":
      return typedIf(!infersFromArguments(parent.callee) || contextOf(parent) === "typed");
    case "declaration":
    case "parameter":
      return typedIf(parent.type);
    case "assignment":
      return typedIf(parent.target.kind === "access");
    case "return":
      return typedIf(enclosing(parent, "function")?.returnType);
    default:
      return "none";
  }
}

function infersFromArguments(callee: Node): boolean {
  if (callee.kind === "name") return callee.name === "structuredClone";
  return callee.kind === "access" && ["assign", "freeze"].includes(keyOf(callee) ?? "");
}

function settle(code: Code, context: Context): Code {
  if (code.kind === "value") return { ...code, exact: code.exact && context === "none" };
  if (code.kind === "record") return { ...code, members: settleMembers(code.members, context) };
  return code.kind === "conditional" ? settleBranch(code, context) : code;
}

/**
 * An enclosing `as const` does not reach into a conditional, so each branch gets its own.
 * `wrapper` is an `as const` that is being replaced: its value takes it along.
 */
function settleBranch(code: Code, context: Context, wrapper?: Node): Code {
  if (code.kind === "conditional") {
    const whenTrue = settleBranch(code.whenTrue, context, wrapper);
    return { ...code, whenTrue, whenFalse: settleBranch(code.whenFalse, context, wrapper) };
  }
  if (context !== "const") return settle(code, context);
  if (code.kind === "value") return { ...code, exact: true };
  if (code.kind === "source" && wrapper?.kind === "wrapper" && code.node === wrapper.value) {
    return { kind: "source", node: wrapper };
  }
  const settled = { ...settle(code, context) };
  const record = settled.kind === "source" ? settled.node : settled;
  if (record.kind === "record" && record.members.length > 0) constRecords.add(settled);
  return settled;
}

function settleMembers(members: MemberCode[], context: Context): MemberCode[] {
  return members.map((member): MemberCode => {
    if (member.kind === "source") return member;
    if (member.kind === "entry") return { ...member, value: settle(member.value, context) };
    const value: Code =
      member.kind === "spread"
        ? member.value
        : {
            kind: "conditional",
            test: member.test,
            whenTrue: { kind: "record", members: member.whenTrue },
            whenFalse: { kind: "record", members: member.whenFalse },
          };
    return { kind: "spread", value: settleBranch(value, context) };
  });
}

function settleStatement(code: StatementCode): StatementCode {
  if (code.kind === "if") {
    const whenTrue = code.whenTrue.map(settleStatement);
    return { ...code, whenTrue, whenFalse: code.whenFalse.map(settleStatement) };
  }
  if (code.kind !== "assignment") return code;
  const target = code.target.kind === "source" ? code.target.node : code.target;
  return target.kind === "access" ? { ...code, value: settle(code.value, "typed") } : code;
}
