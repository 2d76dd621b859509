/** Reads a tree into neutral forms, by a language's table of node types. */

import type { Block, Expression, Node, Other, Statement, Syntax } from "../forms.js";
import { intrinsic, meaning } from "../meanings.js";
import { block, evaluation, other } from "./build.js";
import type { Parsed } from "./parser.js";
import type { SyntaxNode } from "./syntax-node.js";

/** A handler that returns `undefined` leaves its node to be read as `other`. */
export type Handlers<Result, Context = void> = Record<
  string,
  (node: SyntaxNode, read: Reader<Context>) => Result | undefined
>;

interface ReaderTable<Context = void> {
  expressions: Handlers<Expression, Context>;
  /** `[]` is a statement that means nothing. */
  statements: Handlers<Statement | Statement[], Context>;
  /** The node types that hold a list of statements. */
  blocks: string[];
}

export class Reader<Context = void> {
  readonly #expressions;
  readonly #statements;
  readonly #blocks;

  constructor(
    table: ReaderTable<Context>,
    /** What a language's handlers keep track of while they read one text. */
    readonly context: Context,
  ) {
    this.#expressions = new Map(Object.entries(table.expressions));
    this.#statements = new Map(Object.entries(table.statements));
    this.#blocks = new Set(table.blocks);
  }

  syntax({ root, comments, errors }: Parsed): Syntax {
    const whole = { start: 0, end: root.source.length };
    return { body: block(whole, this.statementsIn(root)), comments, errors };
  }

  expression(node: SyntaxNode): Expression {
    return this.#expressions.get(node.type)?.(node, this) ?? this.other(node);
  }

  /** The expression in a field. Broken code may lack it, which gives an empty `other`. */
  field(node: SyntaxNode, field: string): Expression {
    return this.optional(node.child(field)) ?? other({ start: node.end, end: node.end });
  }

  /** The expression in a node that holds just one, such as parentheses. */
  inner(node: SyntaxNode): Expression {
    const [only, second] = node.named;
    return only && !second ? this.expression(only) : this.other(node);
  }

  optional(node: SyntaxNode | undefined): Expression | undefined {
    return node && this.expression(node);
  }

  other(node: SyntaxNode): Other {
    return other(node, this.nodes(node.named));
  }

  /** The key of a slice, whose bounds stand around the `token`. */
  range(node: SyntaxNode, token: SyntaxNode | undefined, inclusive = false): Other {
    const other = this.other(node);
    const bounds = other.children as Expression[];
    const from = bounds.find(({ start }) => token && start < token.start);
    const [to, step] = bounds.filter((bound) => bound !== from);
    const stepped = step || node.filter(":").length > 1;
    return stepped ? other : meaning(other, intrinsic(node, "range", from, to, inclusive));
  }

  /** Reads each as an expression or as statements, whichever it is. */
  nodes(nodes: SyntaxNode[]): Node[] {
    return nodes.flatMap((node): Node[] =>
      this.#isStatement(node) ? this.statement(node) : [this.expression(node)],
    );
  }

  statement(node: SyntaxNode): Statement[] {
    const read = this.#statements.get(node.type)?.(node, this);
    if (read) return Array.isArray(read) ? read : [read];
    if (this.#blocks.has(node.type)) return [block(node, this.statementsIn(node))];
    return [evaluation(node, this.expression(node))];
  }

  statementsIn(node: SyntaxNode): Statement[] {
    return node.named.flatMap((child) => this.statement(child));
  }

  /** A list of statements, or a lone statement as a `bare` block. */
  block(node: SyntaxNode): Block {
    return this.#blocks.has(node.type)
      ? block(node, this.statementsIn(node))
      : block(node, this.statement(node), true);
  }

  /** The block in a field, or an empty one where there is none. */
  body(node: SyntaxNode, field = "body"): Block {
    const child = node.child(field);
    return child ? this.block(child) : block({ start: node.end, end: node.end }, []);
  }

  #isStatement({ type }: SyntaxNode): boolean {
    return !this.#expressions.has(type) && (this.#statements.has(type) || this.#blocks.has(type));
  }
}
