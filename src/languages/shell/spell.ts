/** Hands edits inside JSON or YAML to that language, and spells those on words and options. */

import { type Code, type Edit, type MemberCode, type Splice, Unspellable } from "../core/edits.js";
import type { Expression, Member, Node, RecordForm } from "../core/forms.js";
import type { Module } from "../core/language.js";
import { SourceText } from "../core/printing/source-text.js";
import { deletion, inOrder } from "../core/printing/splices.js";
import { fingerprint } from "../core/printing/survey.js";
import { someBelow, unwrap } from "../core/tree.js";
import { addFlags, flagsFor, removeOption } from "./options.js";
import { type Document, origins } from "./origin.js";
import { toScript } from "./quote.js";

export function spellScript(module: Module, edits: Edit[]): Splice[] {
  const speller = new ScriptSpeller(new SourceText(module.text, module.comments));
  const distinct = new Map(edits.map((edit) => [fingerprint(edit), edit]));
  for (const edit of distinct.values()) speller.take(edit);
  return speller.splices();
}

function unspellable(): Unspellable {
  return new Unspellable("a shell script cannot be changed in this way");
}

class ScriptSpeller {
  readonly #embedded = new Map<Document, Edit[]>();
  readonly #splices: Splice[] = [];
  /** By their start: an option can be removed both as an item and with its whole list. */
  readonly #removals = new Map<number, Splice>();

  constructor(private readonly source: SourceText) {}

  take(edit: Edit): void {
    if (edit.kind === "replace") this.#replace(edit.node, edit.code);
    else if (edit.kind === "add") this.#add(edit.record, edit.after, edit.members);
    else if (edit.kind === "remove") this.#remove(edit.node);
    else if (edit.kind === "replace-member") this.#replaceMember(edit.member, edit.members);
    else if (edit.kind === "splice")
      this.#splices.push({ start: edit.from, end: edit.to, text: edit.text });
    else if (edit.kind === "rename") {
      this.#inDocument(edit.entry, (entry) => ({ ...edit, entry }));
    } else throw unspellable();
  }

  splices(): Splice[] {
    const embedded = [...this.#embedded].flatMap(([{ text, module }, edits]) =>
      toScript(text, module.language.spell(module, edits)),
    );
    const splices = inOrder([...embedded, ...this.#splices, ...this.#removals.values()]);
    if (splices.some(({ start }, index) => start < (splices[index - 1]?.end ?? 0))) {
      throw new Unspellable("two edits change the same code");
    }
    return splices;
  }

  #inDocument<Form extends Node>(node: Form, translate: (twin: Form) => Edit): void {
    const origin = origins.get(node);
    if (origin?.kind !== "embedded") throw unspellable();
    const edits = this.#embedded.get(origin.document) ?? [];
    edits.push(translate(twinOf(node)));
    this.#embedded.set(origin.document, edits);
  }

  #replace(node: Expression, code: Code): void {
    const origin = origins.get(node);
    if (origin?.kind === "text" && code.kind === "value") {
      const { text } = origin;
      this.#splices.push(
        ...toScript(text, [{ start: 0, end: text.text.length, text: String(code.value) }]),
      );
    } else if (
      origin?.kind === "flags" &&
      code.kind === "record" &&
      node.parent?.kind === "entry"
    ) {
      this.#remove(node.parent);
      this.#add(node as RecordForm, undefined, code.members);
    } else if (node.kind === "wrapper" && origin?.kind !== "embedded")
      this.#replace(node.value, code);
    else
      this.#inDocument(outermostTwinned(node), (twin) => ({
        kind: "replace",
        node: twin,
        code: twinCode(code),
      }));
  }

  #add(record: RecordForm, after: Member | undefined, codes: MemberCode[]): void {
    const origin = origins.get(record);
    const place = after && origins.get(after);
    if (origin?.kind === "flags" && (place?.kind === "options" || !origin.input)) {
      const last = (place?.kind === "options" && place.options.at(-1)) || origin.last;
      this.#splices.push(
        addFlags(this.source, last, flagsFor(codes.map(twinMember), origin.prefix, after)),
      );
      return;
    }
    this.#inDocument((origin?.kind === "flags" && origin.input) || record, (twin) => ({
      kind: "add",
      record: twin,
      after: after && twinOf(after),
      members: codes.map(twinMember),
    }));
  }

  #replaceMember(member: Member, codes: MemberCode[]): void {
    if (origins.get(member)?.kind === "options" && member.parent?.kind === "record") {
      this.#remove(member);
      this.#add(member.parent, member, codes);
    } else {
      const members = codes.map(twinMember);
      this.#inDocument(member, (twin) => ({ kind: "replace-member", member: twin, members }));
    }
  }

  #remove(node: Extract<Edit, { kind: "remove" }>["node"]): void {
    const origin = origins.get(node) ?? (node.parent && origins.get(node.parent));
    const item = node.parent?.kind === "wrapper" ? origins.get(node.parent) : origin;
    if (item?.kind === "options") {
      for (const option of item.options)
        this.#removals.set(option.start, removeOption(this.source, option));
    } else if (node.parent?.kind === "block") this.#removeAssignment(node);
    else this.#inDocument(node, (twin) => ({ kind: "remove", node: twin }));
  }

  /** An unused variable is harmless, so one that is not a plain line of its own stays. */
  #removeAssignment(node: Node): void {
    if (node.kind !== "assignment") throw unspellable();
    const { source } = this;
    const lineStart = source.lineStart(node.start);
    const lineEnd = source.endOfLineAfter(node.end);
    const indentation = source.indentationAt(node.start);
    const keyword = source.text.slice(lineStart + indentation.length, node.start);
    const isAlone = /^((local|readonly) +)?$/.test(keyword) && /^\w+=/.test(source.of(node));
    const isContinued = /(&&|\||\\)$/.test(
      source.text.slice(0, source.tokenBefore(lineStart)).slice(-2),
    );
    const isLast =
      node.parent?.kind !== "block" ||
      !node.parent.statements.some(({ start }) => start >= node.end);
    const runs =
      /\$\(|`/.test(source.of(node)) ||
      someBelow(unwrap(node.value), ({ kind }) => kind === "call");
    if (lineEnd === undefined || !isAlone || isContinued || isLast || runs) return;
    const [comment] = source.commentsIn(node.end, lineEnd);
    this.#splices.push(
      comment
        ? deletion(lineStart + indentation.length, comment.start)
        : deletion(lineStart, source.nextLine(lineEnd)),
    );
  }
}

/** An expansion's value is wrapped in the form that has a twin. */
function outermostTwinned(node: Expression): Expression {
  const { parent } = node;
  return !origins.has(node) && parent?.kind === "wrapper" ? parent : node;
}

function twinOf<Form extends Node>(node: Form): Form {
  const origin = origins.get(node);
  if (origin?.kind !== "embedded") throw unspellable();
  return origin.node as Form;
}

function twinCode(code: Code): Code {
  if (code.kind === "record") return { ...code, members: code.members.map(twinMember) };
  if (code.kind === "value") {
    const like =
      code.like && origins.get(code.like)?.kind === "embedded" ? twinOf(code.like) : undefined;
    return { ...code, like };
  }
  if (code.kind === "source" && code.node.kind === "literal")
    return { kind: "value", value: code.node.value };
  throw unspellable();
}

function twinMember(code: MemberCode): MemberCode {
  if (code.kind === "entry") return { ...code, value: twinCode(code.value) };
  if (code.kind === "source") return { ...code, node: twinOf(code.node) };
  throw unspellable();
}
