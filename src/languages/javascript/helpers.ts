import type { Helper } from "../core/edits.js";
import { type Doc, group, hardline, indent, line } from "../core/printing/index.js";
import type { Printer } from "../core/printing/index.js";
import { isTypeScript } from "./names.js";

/** The helper as a function declaration, without its doc comment. */
export function helperFunction(helper: Helper, name: string, printer: Printer): Doc {
  const typed = isTypeScript(printer.module.path);
  const [takes, gives, body] =
    helper.shape === "version" ? version(helper, typed, printer) : steps(helper, printer);
  const { parameter } = helper;
  const signature = typed ? `(${parameter}: ${takes}): ${gives}` : `(${parameter})`;
  const rows = body.map((statement) => [hardline, statement, printer.semicolon]);
  return [`function ${name}${signature} {`, indent(rows), hardline, "}"];
}

type Parts = [parameterType: string, returnType: string, statements: Doc[]];

function version(helper: Helper & { shape: "version" }, typed: boolean, printer: Printer): Parts {
  const { parameter, objectKey: key } = helper;
  const holder = typed ? `(${parameter} as { ${key}?: unknown } | undefined)` : parameter;
  const name = key === undefined ? parameter : "name";
  const verdict = (passes: boolean) => (id: string) =>
    group([`if (id === ${printer.string(id)})`, indent([line, `return ${passes}`])]);
  return [
    "unknown",
    "boolean",
    [
      ...(key === undefined ? [] : [`const name = ${holder}?.${key} ?? ${parameter}`]),
      `const id = typeof ${name} === ${printer.string("string")} ? ${name}.toLowerCase() : ${printer.string("")}`,
      ...helper.passing.map(verdict(true)),
      ...helper.failing.map(verdict(false)),
      `const version = /${helper.pattern}/.exec(id)`,
      `if (!version) return /${helper.unversioned}/.test(id)`,
      `return Number(version[1]) * 100 + Number(version[2] ?? 0) >= ${helper.since}`,
    ],
  ];
}

function steps(helper: Helper & { shape: "steps" }, printer: Printer): Parts {
  const results = [...helper.steps.map((step) => step.result), helper.otherwise];
  const union = [...new Set(results)].map((result) => printer.string(result)).join(" | ");
  const tests = helper.steps.map(
    ({ operator, limit, result }) =>
      `if (${helper.parameter} ${operator} ${limit}) return ${printer.string(result)}`,
  );
  return ["number", union, [...tests, `return ${printer.string(helper.otherwise)}`]];
}
