import type { Code, Edit, StatementCode } from "../../core/edits.js";
import type { Expression } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { bracketed, join, Level } from "../../core/printing/index.js";
import type { Doc, Grammar, Printed, Printer } from "../../core/printing/index.js";
import { isBareTuple, requireOwnSource } from "./edits.js";
import { literalType } from "./helpers.js";
import { outlineOf } from "./outline.js";
import { CAST, LITERAL, PythonPrelude } from "./prelude.js";
import { defaultStyleOf } from "./style.js";

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(
    /\s+/,
  ),
);
/** Below every level: parentheses are needed wherever it stands. */
const NEEDS_PARENTHESES = Level.any - 1;

export function pythonGrammar(module: Module, edits: Edit[]): Grammar {
  const prelude = new PythonPrelude(module, edits);
  const casts = ({ kind }: { kind: string }): boolean =>
    kind === "assert-one-of" && outlineOf(module).isTyped;
  return {
    style: defaultStyleOf(module),
    words: { true: "True", false: "False", null: "None" },
    operators: {
      and: "and",
      or: "or",
      "==": "==",
      "!=": "!=",
      in: "in",
      "//": "//",
      "**": "**",
      "<<": "<<",
      "|": "|",
    },
    not: "not ",
    conditional: "if-else",
    spread: "**",
    blocks: "indent",
    emptyBlock: "pass",
    levelOf,
    statement,

    key: (name, printer, record) =>
      record?.notation === "arguments" ? `${name}=` : `${printer.string(name)}: `,
    member(code, printer, record) {
      if (code.kind !== "entry" || record?.notation !== "arguments") return undefined;
      const isName = /^[A-Za-z_]\w*$/.test(code.key) && !KEYWORDS.has(code.key);
      return isName ? undefined : [["**", printer.expression({ kind: "record", members: [code] })]];
    },
    expression(code, printer) {
      if (code.kind !== "assert-one-of" || !casts(code)) return expression(code, printer);
      const type = literalType(prelude.nameOf(LITERAL), code.options, printer);
      const args = bracketed("(", [type, printer.expression(code.value)], ")", {
        trailingComma: true,
      });
      return { doc: [prelude.nameOf(CAST), args], level: Level.atom };
    },
    needsOf: (code) => (casts(code) ? [LITERAL, CAST] : []),
    prelude: (wanted, printer) => prelude.write(wanted, printer),
  };
}

function levelOf(node: Expression, text: string): number | undefined {
  if (node.kind === "wrapper" && node.role === "cast") return Level.atom;
  const isLoose = node.kind === "other" && /^(yield\b|\w+\s*:=)/.test(text);
  return isLoose || isBareTuple(node) ? NEEDS_PARENTHESES : undefined;
}

function expression(code: Code, printer: Printer): Printed | undefined {
  switch (code.kind) {
    case "source":
      requireOwnSource(code.node);
      return undefined;
    case "call":
      return wrapping(code, printer);
    case "one-of":
      return membership(code, printer);
    default:
      return undefined;
  }
}

type CodeOf<Kind extends Code["kind"]> = Extract<Code, { kind: Kind }>;

/** A call around existing code gets no line break here: `layOutCalls` sees its whole statement. */
function wrapping({ callee, args }: CodeOf<"call">, printer: Printer): Printed | undefined {
  const [first, ...rest] = args;
  if (first?.kind !== "source") return undefined;
  const { node } = first;
  const isInline = node.kind === "access" || printer.source.sameLine(node.start, node.end);
  if (!isInline || levelOf(node, printer.source.of(node)) === NEEDS_PARENTHESES) return undefined;
  requireOwnSource(node);
  const written = [printer.moved(node), ...rest.map((argument) => printer.expression(argument))];
  const name = printer.expression(callee, Level.atom);
  return { doc: [name, "(", join(", ", written), ")"], level: Level.atom };
}

function membership({ value, options }: CodeOf<"one-of">, printer: Printer): Printed {
  const items = options.map((option) => printer.string(option));
  const tuple = `(${items.join(", ")}${items.length === 1 ? "," : ""})`;
  return { doc: [printer.expression(value, Level.sum), ` in ${tuple}`], level: Level.comparison };
}

function statement(code: StatementCode, printer: Printer): Doc | undefined {
  if (code.kind === "source") requireOwnSource(code.node);
  return code.kind === "declaration" ? printer.assignment(code.name, code.value) : undefined;
}
