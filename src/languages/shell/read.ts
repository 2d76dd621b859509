/** Reads a script's statements. A command that has no meaning here is a call of its name. */

import type { Block, Expression, Node, Span, Statement, Syntax } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import type { Parsed } from "../core/tree-sitter/parser.js";
import { walk } from "../core/tree.js";
import { type Pipeline, pipelinesOf, type Stage } from "./chain.js";
import { type Stream, streamValue } from "./command.js";
import { Commands } from "./commands.js";
import { readTest } from "./conditions.js";
import { type BlockReader, readCase, readFunction, readIf, readLoop } from "./control.js";
import { settleScopes } from "./scopes.js";
import type { Notes } from "./values.js";
import { type Script, unknownReading, Words } from "./words.js";

const CHAINS = /^(command|test_command|list|pipeline|negated_command|redirected_statement)$/;

export function readScript({ root, comments, errors }: Parsed): Syntax {
  const reader = new ScriptReader({ comments: [...comments], errors: [...errors] });
  const body = reader.block({ start: 0, end: root.source.length }, root.named);
  // Code that did not parse may read any name written in it.
  for (const error of errors)
    body.statements.push(build.evaluation(error, unknownReading(root.source, error)));
  settleScopes(body, reader.commands.locals);
  reader.notes.comments.sort((a, b) => a.start - b.start);
  return { body, ...reader.notes };
}

class ScriptReader implements Script, BlockReader {
  readonly words = new Words(this);
  readonly commands = new Commands(this.words, this);
  /** The statements of the block being read. */
  #statements: Statement[] = [];

  constructor(readonly notes: Notes) {}

  block(at: Span, nodes: SyntaxNode[]): Block {
    return this.collect(at, () => nodes.forEach((node) => this.statement(node)));
  }

  add(statement: Statement): void {
    this.#statements.push(statement);
  }

  outputOf(substitution: SyntaxNode): Expression {
    const [only, second] = substitution.named;
    const [pipeline, next] = only && !second ? pipelinesOf(only) : [];
    const isSimple = pipeline?.stages.every(({ node }) => node.type === "command");
    if (pipeline && isSimple && !next && substitution.type === "command_substitution") {
      return this.#output(pipeline, substitution);
    }
    this.perhaps(this.block(substitution, substitution.named));
    return build.other(substitution);
  }

  collect(at: Span, read: () => void): Block {
    const outer = this.#statements;
    const block = build.block(at, (this.#statements = []));
    read();
    this.#statements = outer;
    return block;
  }

  perhaps(block: Block): void {
    this.add(
      build.ifStatement(block, build.other({ start: block.start, end: block.start }), block),
    );
  }

  statement(node: SyntaxNode): void {
    const count = this.#statements.length;
    const expansions = this.words.expansionsDuring(() =>
      CHAINS.test(node.type) ? this.#chain(node) : this.#compound(node),
    );
    if (expansions.length === 0) return;
    // What the forms had no place for is still read. An expansion comes after those inside it.
    const placed = new Set<Node>();
    const place = (root: Node) => walk(root, (inner) => placed.add(inner));
    this.#statements.slice(count).forEach(place);
    for (const value of expansions.toReversed()) {
      if (placed.has(value)) continue;
      place(value);
      this.#statements.splice(count, 0, build.evaluation(value, build.other(value, [value])));
    }
  }

  #compound(node: SyntaxNode): void {
    switch (node.type) {
      case "variable_assignment":
      case "variable_assignments":
      case "declaration_command":
      case "unset_command":
        return this.commands.declare(node);
      case "if_statement":
        return readIf(this, node, node.filter("elif_clause", "else_clause"));
      case "case_statement":
        return readCase(this, node);
      case "for_statement":
      case "while_statement":
      case "c_style_for_statement":
        return readLoop(this, node);
      case "function_definition":
        return readFunction(this, node);
      case "compound_statement":
        if (node.find("((")) break;
        return node.named.forEach((child) => this.statement(child));
      case "subshell":
      case "ERROR":
        return this.perhaps(this.block(node, node.named));
    }
    this.add(build.evaluation(node, unknownReading(node.source, node)));
  }

  #chain(node: SyntaxNode): void {
    let test: Expression | undefined;
    for (const pipeline of pipelinesOf(node)) {
      const at = spanOf(pipeline, node);
      const isTest =
        pipeline.stages.length === 1 && pipeline.stages[0]?.node.type === "test_command";
      if (!pipeline.operator) {
        if (isTest) test = this.#test(pipeline, at);
        else this.#run(pipeline, at);
        continue;
      }
      const block = this.collect(at, () => this.#run(pipeline, at));
      const condition = test && (pipeline.operator === "or" ? build.not(test, test) : test);
      if (condition) this.add(build.ifStatement(build.between(condition, at), condition, block));
      else this.perhaps(block);
      test = undefined;
    }
    if (test) this.add(build.evaluation(test, test));
  }

  #run(pipeline: Pipeline, at: Span): void {
    const [only, second] = pipeline.stages;
    if (only && !second && !CHAINS.test(only.node.type)) {
      this.#compound(only.node);
      const input = this.commands.inputOf(only);
      if (input) this.add(build.evaluation(at, streamValue(input, this.notes)));
    } else if (!only || second || !this.commands.runBuiltin(only, at)) {
      this.add(build.evaluation(at, this.#output(pipeline, at)));
    }
  }

  #output({ stages }: Pipeline, at: Span): Expression {
    let stream: Stream | undefined;
    for (const stage of stages) stream = this.#stage(stage, stream);
    return stream ? streamValue(stream, this.notes) : build.other(at);
  }

  #stage(stage: Stage, piped: Stream | undefined): Stream {
    const { node } = stage;
    if (node.type === "command") return this.commands.outputOf(stage, piped);
    if (node.type !== "test_command") this.perhaps(this.block(node, [node]));
    const test = node.type === "test_command" ? [readTest(node, this.words)] : [];
    return build.other(node, piped ? [streamValue(piped, this.notes), ...test] : test);
  }

  #test(pipeline: Pipeline, at: Span): Expression {
    const [only, second] = pipeline.stages;
    if (only?.node.type === "test_command" && !second) {
      const test = readTest(only.node, this.words);
      return pipeline.negated ? build.not(at, test) : test;
    }
    if (pipeline.operator) this.perhaps(this.collect(at, () => this.#run(pipeline, at)));
    else this.#run(pipeline, at);
    return build.other(at);
  }

  condition(commands: SyntaxNode[], at: Span): Expression {
    commands.slice(0, -1).forEach((command) => this.statement(command));
    const last = commands.at(-1);
    let condition: Expression | undefined;
    for (const pipeline of last ? pipelinesOf(last) : []) {
      const test = this.#test(pipeline, spanOf(pipeline, at));
      condition = condition
        ? build.binary(build.between(condition, test), pipeline.operator, condition, test)
        : test;
    }
    return condition ?? build.other(at);
  }
}

function spanOf({ stages }: Pipeline, fallback: Span): Span {
  const parts = stages.flatMap(({ node, redirects }) => [node, ...redirects]);
  const end = parts.reduce((furthest, part) => Math.max(furthest, part.end), 0);
  return parts[0] ? { start: parts[0].start, end } : build.span(fallback);
}
