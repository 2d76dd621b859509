import type { Span, Syntax } from "../core/forms.js";
import { loadCompiler, type TS, ts } from "./compiler.js";
import { readStatements } from "./statements.js";

function parse(text: string, path: string): TS.SourceFile {
  loadCompiler();
  return ts.createSourceFile(
    path,
    text,
    { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone },
    true,
    scriptKind(path),
  );
}

export function read(text: string, path: string): Syntax {
  const file = parse(text, path);
  const statements = readStatements(file.statements);
  const body = { kind: "block", start: 0, end: text.length, statements } as const;
  return withComments({ body, errors: errorsOf(file) }, text, path);
}

/** Few files are edited, so the rest neither look for their comments nor keep their trees. */
function withComments(syntax: Omit<Syntax, "comments">, text: string, path: string): Syntax {
  let comments: Span[] | undefined;
  return {
    ...syntax,
    get comments() {
      return (comments ??= commentsOf(parse(text, path)));
    },
  };
}

function scriptKind(path: string): TS.ScriptKind {
  if (/\.tsx$/i.test(path)) return ts.ScriptKind.TSX;
  return /\.[cm]?ts$/i.test(path) ? ts.ScriptKind.TS : ts.ScriptKind.JSX;
}

/** Only a whole program offers these publicly, and making one costs more than the parse. */
function errorsOf(file: TS.SourceFile): Span[] {
  const { parseDiagnostics } = file as unknown as { parseDiagnostics: TS.DiagnosticWithLocation[] };
  return parseDiagnostics.map(({ start, length }) =>
    length > 0 ? { start, end: start + length } : { start: Math.max(0, start - 1), end: start },
  );
}

/** The tree holds no comments. They are in the text between the tokens that could mimic one. */
function commentsOf(file: TS.SourceFile): Span[] {
  const comments: Span[] = [];
  let from = ts.getShebang(file.text)?.length ?? 0;
  const scanTo = (end: number): void => {
    for (const match of file.text.slice(from, end).matchAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g)) {
      comments.push({ start: from + match.index, end: from + match.index + match[0].length });
    }
  };
  const visit = (node: TS.Node): void => {
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
      scanTo(ts.isJsxText(node) ? node.pos : node.getStart(file));
      from = Math.max(from, node.end);
    } else {
      ts.forEachChild(node, visit);
    }
  };
  visit(file);
  scanTo(file.text.length);
  return comments;
}
