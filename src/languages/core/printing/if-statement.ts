import type { StatementCode } from "../edits.js";
import { bracketed, type Doc, hardline, indent } from "./doc.js";
import type { Printer } from "./printer.js";

const IF_SYNTAX = {
  braces: ["if ", " {", "} else {", "}"],
  go: ["if ", " {", "} else {", "}"],
  indent: ["if ", ":", "else:", ""],
  end: ["if ", "", "else", "end"],
} as const;

export function ifStatement(
  code: Extract<StatementCode, { kind: "if" }>,
  blocks: keyof typeof IF_SYNTAX,
  printer: Printer,
): Doc {
  const [open, opened, otherwise, close] = IF_SYNTAX[blocks];
  const body = (codes: StatementCode[]): Doc =>
    indent(codes.map((statement) => [hardline, printer.statement(statement)]));
  const test = printer.expression(code.test);
  return [
    [open, blocks === "braces" ? bracketed("(", [test], ")") : test, opened, body(code.whenTrue)],
    code.whenFalse.length > 0 ? [hardline, otherwise, body(code.whenFalse)] : "",
    close && [hardline, close],
  ];
}
