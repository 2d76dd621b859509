/** Puts new imports and helpers at the top of a file. */

import type { Helper } from "../core/edits.js";
import type { Node, Statement } from "../core/forms.js";
import { type Addition, type Doc, hardline, isSameHelper, join } from "../core/printing/index.js";
import type { Prelude, Printer, Wanted } from "../core/printing/index.js";
import { someBelow } from "../core/tree.js";
import { helperFunction } from "./helpers.js";
import { addImports } from "./import-edits.js";
import { namesIn } from "./names.js";

/** Comments that speak of the whole file, even with no blank line below them. */
const HEADER =
  /^\/\/\/|@(ts-(no)?check|flow|jsx\w*|license|file\w*|module)\b|copyright|SPDX-|eslint-(disable|env)(?!-)|-ignore-file/i;

export function prelude(wanted: Wanted, printer: Printer): Prelude {
  const names = namesIn(printer.module.body);
  const { merged, statements } = addImports(wanted, names, printer);
  const functions: Doc[] = [];
  const helperNames = wanted.helpers.map((helper) => {
    const existing = existingName(helper, names, printer);
    if (existing) return existing;
    let { name } = helper;
    for (let suffix = 2; names.has(name); suffix++) name = `${helper.name}${suffix}`;
    names.set(name, []);
    const comment = `/** ${helper.comment.replaceAll("*/", "*\\/")} */`;
    functions.push([comment, hardline, helperFunction(helper, name, printer)]);
    return name;
  });
  return { additions: [...merged, ...placed(statements, functions, printer)], helperNames };
}

/** The name of a top-level function that is this very helper, and that nothing shadows. */
function existingName(
  helper: Helper,
  names: Map<string, Node[]>,
  printer: Printer,
): string | undefined {
  for (const statement of printer.module.body.statements) {
    if (statement.kind !== "declaration" || statement.value?.kind !== "function") continue;
    const name = statement.variables[0]?.name ?? "";
    if (names.get(name)?.length !== 1) continue;
    const { text } = printer.splice(statement, helperFunction(helper, name, printer));
    if (isSameHelper(printer.source.of(statement).replace(/^export\b/, ""), text)) return name;
  }
  return undefined;
}

function placed(imports: Doc[], functions: Doc[], printer: Printer): Addition[] {
  const { statements } = printer.module.body;
  const gap = [hardline, hardline];
  const parts = [...(imports.length > 0 ? [join(hardline, imports)] : []), ...functions];
  if (parts.length === 0) return [];
  const statement = lastOfHead(statements);
  if (statement) {
    const joinsImports = imports.length > 0 && statement.kind === "imports";
    const close = joinsImports ? parts.splice(0, 1) : [];
    const after = { kind: "lines", side: "after", statement } as const;
    return [
      ...close.map((doc) => ({ ...after, doc })),
      ...(parts.length > 0 ? [{ ...after, doc: join(gap, parts), blankLines: 1 }] : []),
    ];
  }
  const [first] = statements;
  const start = startWithComments(first?.start ?? 0, printer);
  const doc = [join(gap, parts), hardline];
  if (first?.start === start) return [{ kind: "lines", side: "before", statement: first, doc }];
  return [{ kind: "splice", splice: printer.splice({ start, end: start }, [doc, hardline]) }];
}

/** The last of the directives and imports that the file starts with. */
function lastOfHead(statements: Statement[]): Statement | undefined {
  let last: Statement | undefined;
  for (const statement of statements) {
    const isDirective = statement.kind === "evaluation" && statement.value.kind === "literal";
    if (someBelow(statement, (node) => node.kind === "function" || node.kind === "class")) break;
    const requires = someBelow(
      statement,
      (node) => node.kind === "name" && node.name === "require",
    );
    if (isDirective || requires || (statement.kind === "imports" && !statement.reexport)) {
      if (statement.kind !== "declaration" || !statement.partial) last = statement;
    }
  }
  return last;
}

/** Where the comments begin that describe the code at the offset. */
function startWithComments(offset: number, { source }: Printer): number {
  let start = offset;
  for (const comment of source.commentsIn(0, offset).toReversed()) {
    const isApart = source.of({ start: comment.end, end: start }).split("\n").length > 2;
    if (isApart || HEADER.test(source.of(comment))) break;
    start = comment.start;
  }
  return start;
}
