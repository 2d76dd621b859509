/** The text of helper functions. It runs on Python 3.8 and passes `mypy --strict`. */

import type { Helper } from "../../core/edits.js";
import { bracketed, hardline, indent, type Doc, type Printer } from "../../core/printing/index.js";

export function privateSnakeCase(name: string): string {
  return `_${snakeCase(name)}`;
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

export function literalType(name: string, options: string[], printer: Printer): string {
  return `${name}[${options.map((option) => printer.string(option)).join(", ")}]`;
}

/** `imported` is the file's name for what this shape needs: `re`, or `Literal`. */
export function helperDoc(helper: Helper, name: string, imported: string, printer: Printer): Doc {
  const parameter = snakeCase(helper.parameter);
  const docstring = `""${printer.string(helper.comment, '"')}""`;
  const define = (type: string, result: string, body: Doc[]): Doc => [
    [`def ${name}`, bracketed("(", [`${parameter}: ${type}`], ")", { trailingComma: true })],
    suite(` -> ${result}`, [docstring, ...body]),
  ];

  if (helper.shape === "steps") {
    const { steps, otherwise } = helper;
    const results = new Set([...steps.map((step) => step.result), otherwise]);
    return define("float", literalType(imported, [...results], printer), [
      ...steps.map(({ operator, limit, result }) =>
        suite(`if ${parameter} ${operator} ${limit}`, [`return ${printer.string(result)}`]),
      ),
      `return ${printer.string(otherwise)}`,
    ]);
  }

  const key = helper.objectKey && printer.string(helper.objectKey);
  const unwrapping = key ? [`${parameter} = getattr(${parameter}, ${key}, ${parameter})`] : [];
  return define("object", "bool", [...unwrapping, ...versionTest(helper, imported, printer)]);
}

function versionTest(helper: Helper & { shape: "version" }, re: string, printer: Printer): Doc[] {
  const id = snakeCase(helper.parameter);
  const search = (pattern: string): Doc => [
    `${re}.search`,
    bracketed("(", [rawString(pattern, printer), "name"], ")", { trailingComma: true }),
  ];
  const verdict = (ids: string[], result: string): Doc[] => {
    const items = ids.map((one) => printer.string(one));
    const set = bracketed("{", items, "}", { trailingComma: true });
    const test = items.length === 1 ? ["== ", items] : ["in ", set];
    return items.length === 0 ? [] : [suite(["if name ", test], [`return ${result}`])];
  };
  const since = `(${Math.floor(helper.since / 100)}, ${helper.since % 100})`;
  return [
    `name = ${id}.lower() if isinstance(${id}, str) else ${printer.string("")}`,
    ...verdict(helper.passing, "True"),
    ...verdict(helper.failing, "False"),
    ["match = ", search(helper.pattern)],
    suite("if not match", [["return bool", bracketed("(", [search(helper.unversioned)], ")")]]),
    `return (int(match[1]), int(match[2] or 0)) >= ${since}`,
  ];
}

function suite(header: Doc, body: Doc[]): Doc {
  return [header, ":", indent(body.map((row) => [hardline, row]))];
}

function rawString(text: string, printer: Printer): string {
  const { quote } = printer.style;
  const cannotBeRaw = text.includes(quote) || /[\r\n]|\\$/.test(text);
  return cannotBeRaw ? printer.string(text) : `r${quote}${text}${quote}`;
}
