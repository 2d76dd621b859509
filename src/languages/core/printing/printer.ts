import { type Code, type MemberCode, type Splice, type StatementCode } from "../edits.js";
import { type Helper, Unspellable } from "../edits.js";
import type { Constant, Expression, Member, Node, RecordForm, Span } from "../forms.js";
import type { Module } from "../language.js";
import { keyOf } from "../tree.js";
import {
  bracketed,
  columnsOf,
  type Doc,
  group,
  hardline,
  ifBroken,
  join,
  line,
  render,
} from "./doc.js";
import type { Grammar } from "./grammar.js";
import { ifStatement } from "./if-statement.js";
import { conditionalDoc, hanging, logicalDoc, parenthesizedIfBroken } from "./logic.js";
import { bindingOf, Level, levelOf, type Printed } from "./precedence.js";
import type { SourceText } from "./source-text.js";
import { requireStandalone } from "./standalone.js";
import type { Style } from "./style.js";

/** What the printers of one module share. */
export interface Workspace {
  module: Module;
  grammar: Grammar;
  source: SourceText;
  printerAt(node: Node): Printer;
  helperName(helper: Helper): string;
  /** The node's text with the edits inside it applied, ready for any indentation. */
  moved(node: Node): Doc;
  /** From now on `moved` gives the statement with its end-of-line comment. */
  carryComment(statement: Node): void;
  /** The comments that go with a node when it is removed, since no edit moves them. */
  lostComments(node: Node): Span[];
  /** Puts those comments on lines of their own, as near above the node as is safe. */
  rescue(node: Node): Splice[];
}

/** What must stay on the last line of the code that it follows. */
const UNBREAKABLE_TAIL = /^( (as|satisfies) [\w.]+)?[,;)]*/;

/** Turns neutral code into documents, in the style found around `place`. */
export class Printer {
  readonly module: Module;
  readonly source: SourceText;
  private readonly grammar: Grammar;

  constructor(
    private readonly workspace: Workspace,
    /** The node being edited: the one replaced, the record added to, or the statement beside. */
    readonly place: Node,
    readonly style: Style,
  ) {
    ({ module: this.module, source: this.source, grammar: this.grammar } = workspace);
  }

  get semicolon(): string {
    return this.style.semicolons ? ";" : "";
  }

  string(value: string, quote: string = this.style.quote): string {
    const escaped = JSON.stringify(value).slice(1, -1);
    if (quote === '"') return `"${escaped}"`;
    return quote + escaped.replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`) + quote;
  }

  constant(value: Constant, like?: Expression): string {
    if (typeof value === "string") {
      const quote = like && /^["'`]/.exec(this.source.of(like))?.[0];
      return this.string(value, quote);
    }
    const { words } = this.grammar;
    if (value === undefined || value === null) {
      return (value === undefined ? words?.undefined : undefined) ?? words?.null ?? "null";
    }
    return typeof value === "number" ? String(value) : (words?.[`${value}`] ?? `${value}`);
  }

  /** The code, in parentheses if its level is under `least`. */
  expression(code: Code, least: number = Level.any): Doc {
    const { doc, level } = this.grammar.expression?.(code, this) ?? this.byDefault(code);
    if (this.grammar.blocks !== "indent") return level < least ? ["(", doc, ")"] : doc;
    if (level < least) return bracketed("(", [doc], ")");
    if (level >= Level.unary || least > Level.any) return doc;
    return parenthesizedIfBroken(doc);
  }

  /** What `expression` prints when the grammar's hook does not answer. */
  byDefault(code: Code): Printed {
    const atom = (doc: Doc): Printed => ({ doc, level: Level.atom });
    switch (code.kind) {
      case "value":
        return atom(this.constant(code.value, code.like));
      case "verbatim":
        return atom(join(hardline, code.text.split("\n")));
      case "source":
        return this.movedExpression(code.node);
      case "record":
        return atom(this.record(this.members(code.members)));
      case "access": {
        const key =
          code.notation === "dot"
            ? (this.grammar.dot ?? ".") + code.key
            : `[${this.string(code.key)}]`;
        return atom([this.expression(code.object, Level.atom), key]);
      }
      case "call":
        return atom(this.call(this.expression(code.callee, Level.atom), code.args));
      case "phrase":
        return atom(
          code.parts.map((part, at) => {
            const next = code.parts[at + 1];
            const isObject = typeof next === "string" && /^([?&]?\.|->|\[|\()/.test(next);
            return typeof part === "string"
              ? part
              : this.expression(part, isObject ? Level.atom : Level.unary);
          }),
        );
      case "clauses": {
        const clauses = code.clauses.map((clause) => this.expression(clause));
        const row = code.commas ? [join([",", line], clauses), ifBroken(",")] : join(line, clauses);
        return atom(bracketed(code.open, [group(row)], code.close));
      }
      case "helper":
        return atom(this.call(this.workspace.helperName(code.helper), [code.argument]));
      case "conditional":
        return { doc: this.conditional(code), level: Level.conditional };
      case "binary":
        return this.binary(code);
      case "not": {
        const not = this.grammar.not ?? "!";
        const level = not === "!" ? Level.unary : Level.wordNot;
        return { doc: [not, this.expression(code.value, level)], level };
      }
      case "assert-one-of":
        return this.grammar.expression?.(code.value, this) ?? this.byDefault(code.value);
      case "one-of":
        throw this.unspellable("a test of membership");
    }
  }

  call(callee: Doc, args: Code[]): Doc {
    const docs = args.map((argument) => this.expression(argument));
    const trailingComma = this.style.trailingCommas && this.grammar.blocks !== "indent";
    return [callee, bracketed("(", docs, ")", { trailingComma })];
  }

  /** A new record around members that are already printed. */
  record(members: Doc[], [open, close] = this.grammar.brackets ?? ["{", "}"]): Doc {
    const { padded, trailingCommas: trailingComma } = this.style;
    const broken = this.grammar.expandsRecords && this.expandsHere();
    return bracketed(open, members, close, { padded, trailingComma, broken });
  }

  /** `record` is the existing record that receives them, if one does. */
  members(codes: MemberCode[], record?: RecordForm): Doc[] {
    return codes.flatMap(
      (code) => this.grammar.member?.(code, this, record) ?? [this.member(code, record)],
    );
  }

  /** The user's own text, with the edits inside it applied. */
  moved(node: Node): Doc {
    return this.workspace.moved(node);
  }

  /** Splices that keep the comments inside a node that is being removed or replaced. */
  rescue(node: Node): Splice[] {
    return this.workspace.rescue(node);
  }

  statement(code: StatementCode): Doc {
    const own = this.grammar.statement?.(code, this);
    if (own !== undefined) return own;
    if (code.kind === "source") return this.moved(code.node);
    if (!this.grammar.blocks || code.kind === "declaration") {
      throw this.unspellable(`a new ${code.kind === "if" ? "condition" : code.kind}`);
    }
    if (code.kind === "if") return ifStatement(code, this.grammar.blocks, this);
    if (!code.setter) return this.assignment(this.expression(code.target), code.value);
    return [this.call(this.expression(code.target), [code.value]), this.semicolon];
  }

  /** `left = value;`, for a grammar's declarations too. */
  assignment(left: Doc, value: Code, operator = "="): Doc {
    return [
      left,
      ` ${operator}`,
      this.hung(value) ?? [" ", this.expression(value)],
      this.semicolon,
    ];
  }

  /** The value with the space before it, if Prettier breaks the line there first. */
  hung(value: Code): Doc | undefined {
    const kind =
      value.kind === "conditional"
        ? value.test.kind
        : value.kind === "binary" && value.operator === "coalesce" && "binary";
    const hangs =
      this.grammar.conditional === "ternary" && (kind === "binary" || kind === "one-of");
    return hangs ? hanging(this.expression(value)) : undefined;
  }

  /** Lays the document out to stand in place of the span. */
  splice(
    { start, end }: Span,
    doc: Doc,
    options: { flat?: boolean; indentation?: string } = {},
  ): Splice {
    const { source, style } = this;
    const text = render(doc, {
      ...style,
      width: options.flat ? Infinity : style.width,
      indentation: options.indentation ?? source.indentationAt(start),
      column: options.flat ? 0 : columnsOf(source.text.slice(source.lineStart(start), start)),
      reserve: UNBREAKABLE_TAIL.exec(source.text.slice(end, end + style.width))?.[0].length ?? 0,
    });
    return { start, end, text };
  }

  private unspellable(what: string): Unspellable {
    return new Unspellable(`${what} cannot be written in this file's language`);
  }

  private expandsHere(): boolean {
    const { place } = this;
    const holder = place.kind === "record" && place.members.length > 0 ? place : place.parent;
    return holder !== undefined && !this.source.sameLine(holder.start, holder.end);
  }

  private member(code: MemberCode, record?: RecordForm): Doc {
    if (code.kind === "entry") {
      const key = this.grammar.key(code.key, this, record);
      const hung = this.hung(code.value);
      return hung ? [key.trimEnd(), hung] : [key, this.expression(code.value)];
    }
    if (code.kind === "source") return this.movedMember(code.node, record);
    if (!this.grammar.spread) throw this.unspellable("a spread");
    if (code.kind === "spread") {
      return [this.grammar.spread, this.expression(code.value, Level.unary)];
    }
    const whenTrue: Code = { kind: "record", members: code.whenTrue };
    const whenFalse: Code = { kind: "record", members: code.whenFalse };
    const value: Code = { kind: "conditional", test: code.test, whenTrue, whenFalse };
    return this.member({ kind: "spread", value });
  }

  /** A keyword argument that moves into a literal, or the reverse, needs its key written anew. */
  private movedMember(node: Member, record?: RecordForm): Doc {
    const from = node.parent?.kind === "record" ? node.parent.notation : "literal";
    if (node.kind === "spread" || from === (record?.notation ?? "literal")) return this.moved(node);
    const key = keyOf(node);
    if (key === undefined || this.source.commentsIn(node.start, node.value.start).length > 0) {
      throw new Unspellable("an argument cannot be moved as it is written");
    }
    return [this.grammar.key(key, this, record), this.moved(node.value)];
  }

  private movedExpression(node: Expression): Printed {
    requireStandalone(node);
    const text = this.source.of(node);
    const level = this.grammar.levelOf?.(node, text) ?? levelOf(node, text);
    const doc = this.moved(node);
    const closed = node.kind === "call" ? node.callee : node;
    const needsBrackets =
      this.grammar.blocks === "indent" &&
      !["record", "list", "wrapper"].includes(node.kind) &&
      !this.source.sameLine(closed.start, closed.end);
    return needsBrackets ? { doc: bracketed("(", [doc], ")"), level: Level.atom } : { doc, level };
  }

  private conditional(code: Extract<Code, { kind: "conditional" }>): Doc {
    if (!this.grammar.conditional) throw this.unspellable("a conditional value");
    const parts = [code.test, code.whenTrue, code.whenFalse];
    const docs = parts.map((part) => this.expression(part, Level.coalesce));
    return conditionalDoc(docs, this.grammar, this.style);
  }

  private binary(code: Extract<Code, { kind: "binary" }>): Printed {
    const shared = code.operator === "+" || code.operator === ">" ? code.operator : undefined;
    const operator = this.grammar.operators?.[code.operator] ?? shared;
    if (!operator) throw this.unspellable(`the operator "${code.operator}"`);
    const [level, leftLevel, rightLevel] = bindingOf(code.operator);
    const left = this.expression(code.left, leftLevel);
    const right = this.expression(code.right, rightLevel);
    if (level > Level.and) return { doc: [left, ` ${operator} `, right], level };
    return { doc: logicalDoc(left, operator, right, this.grammar), level };
  }
}
