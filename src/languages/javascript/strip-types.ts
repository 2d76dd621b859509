import type { Splice } from "../core/edits.js";
import { applySplices, inOrder } from "../core/printing/splices.js";
import { loadCompiler, type TS, ts } from "./compiler.js";

/**
 * The same code as JavaScript, with its comments and blank lines, which the compiler would not keep.
 * It knows interfaces, aliases, annotations, type parameters, optional parameters and casts.
 */
export function stripTypes(text: string): string {
  loadCompiler();
  const file = ts.createSourceFile("code.ts", text, ts.ScriptTarget.Latest, true);
  const cuts: Splice[] = [];
  const cut = (start: number, end: number): number => cuts.push({ start, end, text: "" });
  const visit = (node: TS.Node): void => {
    if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) {
      cut(node.getStart(file, true), node.end);
      return;
    }
    if (ts.isAsExpression(node)) cut(node.expression.end, node.end);
    if (ts.isParameter(node) && node.questionToken)
      cut(node.questionToken.pos, node.questionToken.end);
    if (ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isFunctionLike(node)) {
      // A type starts right after its colon.
      if (node.type) cut(node.type.pos - 1, node.type.end);
    }
    if (ts.isFunctionLike(node) && node.typeParameters) {
      cut(node.typeParameters.pos - 1, text.indexOf(">", node.typeParameters.end) + 1);
    }
    if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
  };
  visit(file);
  return applySplices(text, inOrder(cuts)).replace(/\n{3,}/g, "\n\n");
}
