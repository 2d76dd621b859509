import { assign, readUnary } from "../core/c-family/expressions.js";
import {
  commonStatements,
  opaqueDeclaration,
  readIf,
  variableOf,
} from "../core/c-family/statements.js";
import { anyOf, subjectOf, switchStatement } from "../core/c-family/switches.js";
import type { Expression, Imports, Statement } from "../core/forms.js";
import { intrinsic, meaning, operation } from "../core/meanings.js";
import { build, type Handlers, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { namedResults, readNamedFunction } from "./functions.js";
import { optionalType, readType } from "./types.js";

function itemsOf(node: SyntaxNode, field: string): SyntaxNode[] {
  const list = node.child(field);
  return list?.type === "expression_list" ? list.named : list ? [list] : [];
}

/** Where one call fills several names, the first takes the call and the others are opaque. */
function valuesFor(
  names: SyntaxNode[],
  node: SyntaxNode,
  field: string,
  read: Reader,
): Expression[] {
  const values = itemsOf(node, field).map((value) => read.expression(value));
  const [first] = values;
  return names.map(
    (name, index) =>
      values[index] ?? meaning(build.other(name), first && intrinsic(name, "result", first, index)),
  );
}

function readShortDeclaration(node: SyntaxNode, read: Reader): Statement[] {
  const names = itemsOf(node, "left");
  const values = valuesFor(names, node, "right", read);
  return names.map((name, index) =>
    build.declaration(node, [variableOf(name)], {
      value: values[index],
      partial: names.length > 1,
    }),
  );
}

function specsOf(node: SyntaxNode): SyntaxNode[] {
  return (node.find("var_spec_list", "import_spec_list") ?? node).named;
}

/** In a group with parentheses, each line is a statement. */
function readVariables(node: SyntaxNode, read: Reader): Statement[] {
  const specs = specsOf(node);
  const constant = node.type === "const_declaration";
  // Removing a line would shift `iota`, or the value that the next line repeats.
  const counts = constant && specs.some((s) => !s.child("value") || /\biota\b/.test(s.text));
  return specs.flatMap((spec) => {
    const names = spec.all("name").filter((name) => name.isNamed);
    const values = constant || spec.child("value") ? valuesFor(names, spec, "value", read) : [];
    return names.map((name, index) =>
      build.declaration(specs.length > 1 ? spec : node, [variableOf(name)], {
        value: values[index],
        type: optionalType(spec.child("type")),
        constant,
        partial: names.length > 1 || counts,
      }),
    );
  });
}

function readAssignments(node: SyntaxNode, read: Reader): Statement[] {
  const targets = itemsOf(node, "left");
  const values = valuesFor(targets, node, "right", read);
  return targets.map((target, index) => {
    const value = values[index] as Expression;
    if (target.text === "_") return build.evaluation(node, value);
    return assign(node, node, read.expression(target), value);
  });
}

/** The package's name, by the convention that `goimports` assumes. */
function assumedName(path: string): string {
  const base = path.replace(/\/v\d+$/, "").replace(/^.*\//, "");
  return base.replace(/^go-/, "").replace(/\W.*$/, "");
}

function readImports(node: SyntaxNode): Imports[] {
  const specs = specsOf(node);
  return specs.map((spec) => {
    const module = spec.child("path")?.text.slice(1, -1) ?? "";
    const alias = spec.child("name")?.text;
    const local = alias === "." ? undefined : (alias ?? assumedName(module));
    const name = { kind: "import", ...build.span(spec), imported: "*", local } as const;
    return {
      kind: "imports",
      ...build.span(specs.length > 1 ? spec : node),
      module,
      names: [name],
    };
  });
}

function readReturn(node: SyntaxNode, read: Reader): Statement[] {
  const [value, ...others] =
    node.find("expression_list")?.named.map((one) => read.expression(one)) ??
    namedResults(node).map((name) => build.name(node, name));
  const visible = others.filter((other) => other.kind !== "literal");
  const before = visible.length > 0 ? [build.evaluation(node, build.other(node, visible))] : [];
  return [
    ...before,
    { ...build.returnStatement(node, value), ...(others.length > 0 && { others }) },
  ];
}

/** The statement before the `;` of an `if` or a `switch` has a scope of its own. */
function withInitializer(node: SyntaxNode, read: Reader, rest: Statement[]): Statement[] {
  const initializer = node.child("initializer");
  return initializer ? [build.block(node, [...read.statement(initializer), ...rest])] : rest;
}

function readSwitch(node: SyntaxNode, read: Reader): Statement[] {
  const value = node.child("value");
  const subject = value && subjectOf(value, read);
  const alias = itemsOf(node, "alias");
  const cases = node.named.filter((child) => child.type.endsWith("_case"));
  const arms = cases.map((arm) => {
    const body = arm.find("statement_list");
    const labels = itemsOf(arm, "value").map(
      (label) => subject?.equals(label) ?? read.expression(label),
    );
    const opaque = [...(subject ? [subject.copy()] : []), ...read.nodes(arm.all("type"))];
    const received = arm.child("communication");
    return {
      ...build.span(arm),
      test: arm.type === "default_case" ? undefined : (anyOf(labels) ?? build.other(arm, opaque)),
      result: [
        ...alias.map((name) => opaqueDeclaration(name)),
        ...(received ? read.statement(received) : []),
        ...(body ? read.statementsIn(body) : []),
      ],
    };
  });
  const fallsThrough = cases.some((arm) =>
    arm.find("statement_list")?.find("fallthrough_statement"),
  );
  return withInitializer(node, read, switchStatement(node, subject, arms, fallsThrough));
}

function readFor(node: SyntaxNode, read: Reader): Statement {
  const range = node.find("range_clause");
  const body = read.body(node);
  if (!range) {
    const header = (node.find("for_clause") ?? node).named.filter(({ field }) => field !== "body");
    return build.loop(node, body, { header: read.nodes(header) });
  }
  const [key, item] = itemsOf(range, "left");
  const over = read.field(range, "right");
  if (range.find("=")) {
    const writes = itemsOf(range, "left").map((target) =>
      build.assignment(target, read.expression(target), build.other(target)),
    );
    return build.loop(node, body, { over, header: writes });
  }
  if (key && key.text !== "_")
    body.statements.unshift(opaqueDeclaration(key, { value: operation(key, "loop-key") }));
  return build.loop(node, body, { over, variables: item ? [variableOf(item)] : [] });
}

function readExpressionStatement(node: SyntaxNode, read: Reader): Statement {
  const value = read.inner(node);
  if (value.kind === "call" && value.callee.kind === "name") {
    const [map, key] = value.args;
    if (value.callee.name === "panic") return build.jump(node, "function", value);
    if (value.callee.name === "delete" && map && key) {
      if (map.kind !== "spread" && key.kind !== "spread") {
        return { kind: "deletion", ...build.span(node), target: build.index(node, map, key) };
      }
    }
  }
  return build.evaluation(node, value);
}

const readStep = (node: SyntaxNode, read: Reader) => build.evaluation(node, readUnary(node, read));

export const statements: Handlers<Statement | Statement[]> = {
  ...commonStatements,
  package_clause: () => [],
  statement_list: (node, read) => read.statementsIn(node),
  import_declaration: readImports,
  const_declaration: readVariables,
  var_declaration: readVariables,
  short_var_declaration: readShortDeclaration,
  assignment_statement: readAssignments,
  receive_statement: (node, read) =>
    node.find(":=")
      ? readShortDeclaration(node, read)
      : node.find("=") && readAssignments(node, read),
  inc_statement: readStep,
  dec_statement: readStep,
  function_declaration: readNamedFunction,
  method_declaration: readNamedFunction,
  expression_statement: readExpressionStatement,
  return_statement: readReturn,
  if_statement: (node, read) => withInitializer(node, read, [readIf(node, read)]),
  for_statement: readFor,
  expression_switch_statement: readSwitch,
  type_switch_statement: readSwitch,
  select_statement: readSwitch,
  type_declaration: (node) =>
    node.named.flatMap((spec) => {
      const [name, type] = [spec.child("name")?.text, spec.child("type")];
      if (!name || !type) return [];
      return { kind: "type-declaration", ...build.span(spec), name, type: readType(type) };
    }),
};
