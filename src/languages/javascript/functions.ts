import type { Block, Expression, FunctionForm, Parameter } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression } from "./expressions.js";
import { spanOf } from "./nodes.js";
import { readBlock } from "./statements.js";
import { readType, typesIn } from "./types.js";
import { readVariables } from "./variables.js";

export function readFunction(node: TS.FunctionLikeDeclaration): FunctionForm {
  const [first] = node.parameters;
  const receivers = first?.name.getText() === "this" ? [first] : [];
  const decorators = [node, ...node.parameters].flatMap(readDecorators);
  return {
    kind: "function",
    ...spanOf(node),
    parameters: node.parameters.slice(receivers.length).map(readParameter),
    body: readBody(node),
    returnType: node.type && readType(node.type),
    types: [...(node.typeParameters ?? []), ...receivers].flatMap(typesIn),
    decorators: decorators.length > 0 ? decorators : undefined,
    getter: ts.isGetAccessor(node),
  };
}

export function readDecorators(node: TS.Node): Expression[] {
  const decorators = ts.canHaveDecorators(node) ? ts.getDecorators(node) : undefined;
  return decorators?.map((decorator) => readExpression(decorator.expression)) ?? [];
}

function readParameter(node: TS.ParameterDeclaration): Parameter {
  return {
    kind: "parameter",
    ...spanOf(node),
    variables: readVariables(node.name),
    fallback: node.initializer && readExpression(node.initializer),
    type: node.type && readType(node.type),
    optional: node.questionToken && true,
    collects: node.dotDotDotToken && "positional",
  };
}

function readBody({ body, end }: TS.FunctionLikeDeclaration): Block {
  if (!body) return { kind: "block", start: end, end, statements: [] };
  if (ts.isBlock(body)) return readBlock(body);
  const span = spanOf(body);
  const value = readExpression(body);
  return {
    kind: "block",
    ...span,
    statements: [{ kind: "return", ...span, value, implicit: true }],
  };
}
