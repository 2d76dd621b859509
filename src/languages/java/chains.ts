/** Edits to the calls of a builder's chain, whether it is a value or a statement. */

import { callOf, NO_FIELD } from "../core/c-family/grammar.js";
import { type Code, type Edit, type MemberCode, type Splice, Unspellable } from "../core/edits.js";
import type { Assignment, Node, RecordForm, Span, Statement } from "../core/forms.js";
import { type Doc, hardline, type Printer } from "../core/printing/index.js";
import { deletion } from "../core/printing/splices.js";
import { keyOf } from "../core/tree.js";
import { refuseTrees } from "./trees.js";

const PUT = /^\.(put|fluentPut|set|add)\(/;

/** `.key(value)`, or for a map `.put("key", value)`. */
export function setterCall(key: string, value: Code, isPut: boolean, printer: Printer): Doc {
  if (isPut) {
    refuseTrees(printer);
    return callOf(".put", [printer.string(key), printer.expression(value)]);
  }
  if (!/^[a-zA-Z]+$/.test(key)) throw new Unspellable(NO_FIELD);
  return [".", key, "(", printer.expression(value), ")"];
}

function callsOf(codes: MemberCode[], record: RecordForm, printer: Printer): Doc[] {
  const isPut = record.members.some(({ start }) =>
    PUT.test(printer.source.text.slice(start, start + 16)),
  );
  return codes.map((code) => {
    if (code.kind === "entry") return setterCall(code.key, code.value, isPut, printer);
    if (code.kind === "source") return printer.moved(code.node);
    throw new Unspellable("a builder's call cannot be made conditional");
  });
}

/** Each call gets a line of its own if the one beside it has one. */
function following(call: Span, calls: Doc[], printer: Printer): Doc {
  const hasOwnLine =
    printer.source.text[call.start] === "." && printer.source.startsLine(call.start);
  return calls.map((doc) => [hasOwnLine ? hardline : "", doc]);
}

function addCalls(edit: Extract<Edit, { kind: "add" }>, printer: Printer): Splice[] {
  const { record, members } = edit;
  const { source } = printer;
  for (const code of members) {
    const existing = record.members.find(
      (member) => member.kind === "entry" && code.kind === "entry" && keyOf(member) === code.key,
    );
    if (existing?.kind === "entry") {
      throw new Unspellable(`a second call of ${keyOf(existing)} would undo the first`);
    }
  }
  const built = /\s*\.\s*build\(\)$/.exec(source.of(record))?.[0].length ?? 0;
  const head = { start: record.start, end: record.end - built };
  const after = edit.after ?? record.members.at(-1) ?? head;
  const isOnOwnLine = source.startsLine(after.start) && after.end < record.end;
  const offset =
    (isOnOwnLine && after.start > record.start && source.endOfLineAfter(after.end)) || after.end;
  const calls = following(after, callsOf(members, record, printer), printer);
  const layout = { indentation: source.indentationAt(after.start), flat: true };
  return [printer.splice({ start: offset, end: offset }, calls, layout)];
}

function replaceCall(call: Span, calls: Doc[], printer: Printer): Splice[] {
  const { source } = printer;
  const [first, ...rest] = calls;
  if (source.commentsIn(call.start, call.end).length > 0) {
    throw new Unspellable("a comment inside the call to change would have no place");
  }
  if (first) return [printer.splice(call, [first, following(call, rest, printer)], { flat: true })];

  const [before, next] = [source.spaceBefore(call.start), source.blanksAfter(call.end)];
  if (!source.startsLine(call.start)) return [deletion(before, call.end)];
  const endsLine = next === source.lineEnd(next);
  const closes =
    /[;),]/.test(source.text.charAt(next)) && before === source.tokenBefore(call.start);
  return [endsLine || closes ? deletion(before, call.end) : deletion(call.start, next)];
}

function builderOf(member: Node): RecordForm | undefined {
  const { parent } = member;
  const isCall = member.kind === "entry" && parent?.kind === "record";
  return isCall && parent.notation === "builder" ? parent : undefined;
}

/** The setters that one statement makes, if there are several. */
function chainedWith(statement: Statement | Node): Assignment[] | undefined {
  if (statement.kind !== "assignment" || statement.parent?.kind !== "block") return undefined;
  const setters = statement.parent.statements.filter(
    (other): other is Assignment => other.kind === "assignment" && other.start === statement.start,
  );
  return setters.length > 1 ? setters : undefined;
}

function callOfSetter({ target, value }: Assignment, { source }: Printer): Span {
  const key = target.kind === "access" ? target.key : target;
  return { start: source.text.lastIndexOf(".", key.start), end: source.tokenAfter(value.end) + 1 };
}

/** `removed` is all that the file's edits remove. */
export function spellChain(edit: Edit, removed: Set<Node>, printer: Printer): Splice[] | undefined {
  if (edit.kind === "add") {
    return edit.record.notation === "builder" ? addCalls(edit, printer) : undefined;
  }
  if (edit.kind === "replace-member") {
    const record = builderOf(edit.member);
    return record && replaceCall(edit.member, callsOf(edit.members, record, printer), printer);
  }
  if (edit.kind === "remove" && builderOf(edit.node)) return replaceCall(edit.node, [], printer);
  if (edit.kind !== "remove" && edit.kind !== "replace-statement") return undefined;

  const statement = edit.kind === "remove" ? edit.node : edit.statement;
  const setters = chainedWith(statement);
  if (!setters || statement.kind !== "assignment") return undefined;
  if (setters.every((setter) => removed.has(setter))) {
    throw new Unspellable("no call would be left in the statement");
  }
  const calls = (edit.kind === "remove" ? [] : edit.code).map((code) => {
    if (code.kind !== "assignment" || code.target.kind !== "access") {
      throw new Unspellable("the code to change is not a statement of its own");
    }
    return setterCall(code.target.key, code.value, code.target.notation === "index", printer);
  });
  return replaceCall(callOfSetter(statement, printer), calls, printer);
}
