/** What a Go statement means only once the rest of the file is known. */

import { unknownWrite } from "../core/c-family/expressions.js";
import type { Block, Call, Declaration, Expression, TypeForm } from "../core/forms.js";
import { build } from "../core/tree-sitter/index.js";
import { keyOf, unwrap, walk } from "../core/tree.js";

const FILLS_ITS_ARGUMENT = /Unmarshal|Decode|Scan|Parse|Bind|Load|Read|Process/;
const ONLY_READS = /^(Marshal|Encode$|SetBody|Converse|InvokeModel)/;

/** `a, err :=` assigns to whichever of its names the scope already has. */
function assignRedeclared(block: Block, parameters: string[]): void {
  const declared = new Set(parameters);
  block.statements = block.statements.map((statement) => {
    if (statement.kind !== "declaration") return statement;
    const { variables, value, partial } = statement;
    const [variable] = variables;
    if (!variable || variable.name === "_") return statement;
    if (partial && value && declared.has(variable.name)) {
      return build.assignment(statement, build.name(variable, variable.name), value);
    }
    declared.add(variable.name);
    return statement;
  });
}

/** A callee may write through `&x`. A struct is taken as passed, unless the callee decodes. */
function markPointerWrites(call: Call, structs: Set<string>, text: string): void {
  const callee = call.callee.kind === "access" ? keyOf(call.callee) : undefined;
  if (ONLY_READS.test(callee ?? "")) return;
  const fills = FILLS_ITS_ARGUMENT.test(callee ?? "");
  call.args = call.args.map((argument) => {
    if (argument.kind !== "wrapper" || text[argument.start] !== "&") return argument;
    const { value } = argument;
    const isWritten = value.kind === "name" && (fills || !structs.has(value.name));
    return isWritten || value.kind === "access"
      ? { ...unknownWrite(value), start: argument.start }
      : argument;
  });
}

/** Another file, a flag or the linker may set a package's string variable to something else. */
function asDefault(value: Expression): Expression {
  const inner = unwrap(value);
  const mayBeString =
    inner.kind === "literal"
      ? typeof inner.value === "string"
      : /^(name|access|call)$/.test(inner.kind);
  return mayBeString ? build.binary(value, "coalesce", build.other(value), value) : value;
}

const isNamedType = (type: TypeForm | undefined): boolean =>
  type?.shape === "reference" && !/^(string|number|bool\w*|u?int\d*|float\d+)$/.test(type.name);

export function settleScopes(body: Block, text: string, isPackage: boolean): void {
  const declarations: Declaration[] = [];
  const calls: Call[] = [];
  const filledByField = new Set<string>();
  const assigned = new Set<string>();
  const structs = new Set<string>();
  walk(body, (node) => {
    if (node.kind === "function") {
      const parameters = node.parameters.flatMap(({ variables }) => variables.map((v) => v.name));
      assignRedeclared(node.body, parameters);
      for (const { variables, type } of node.parameters)
        if (isNamedType(type)) for (const { name } of variables) structs.add(name);
    }
    if (node.kind === "block") assignRedeclared(node, []);
    if (node.kind === "declaration") declarations.push(node);
    if (node.kind === "call") calls.push(node);
    if (node.kind !== "assignment") return;
    const { target } = node;
    if (target.kind === "name") assigned.add(target.name);
    if (target.kind === "access" && target.notation === "dot" && target.object.kind === "name") {
      filledByField.add(target.object.name);
    }
  });

  for (const declaration of declarations) {
    const { variables, type } = declaration;
    const name = variables[0]?.name ?? "";
    // `var p T` followed by `p.Field = …` starts from an empty struct.
    if (type?.shape === "reference" && filledByField.has(name) && !assigned.has(name)) {
      declaration.value ??= build.record(type, [], "literal", type.name);
    }
    if (declaration.value && unwrap(declaration.value).kind === "record") structs.add(name);
  }
  for (const call of calls) markPointerWrites(call, structs, text);

  // Whatever the case of its name, the package's other files can use a top-level declaration.
  for (const statement of body.statements) {
    if (statement.kind !== "declaration") continue;
    statement.exported = isPackage;
    if (isPackage && !statement.constant) statement.value &&= asDefault(statement.value);
  }
}
