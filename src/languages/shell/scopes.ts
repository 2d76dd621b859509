/** Fits the shell's variables, which are global and may come from the environment, to lexical scopes. */

import type { Block, FunctionForm, Node, Statement } from "../core/forms.js";
import { build } from "../core/tree-sitter/index.js";
import { childrenOf } from "../core/tree.js";

interface ShellScope {
  body: Block;
  owner?: FunctionForm;
  /** The names that it reads or assigns and has not declared `local`. */
  free: Set<string>;
  assigned: Set<string>;
  /** The names that it certainly assigns before it reads them. */
  settled: Set<string>;
}

/** `locals` holds the assignments that `local` made. */
export function settleScopes(script: Block, locals: ReadonlySet<Statement>): void {
  const scopes: ShellScope[] = [];
  survey(script, undefined, locals, scopes);
  const users = new Map<string, number>();
  for (const { free } of scopes)
    for (const name of free) users.set(name, (users.get(name) ?? 0) + 1);

  for (const { body, owner, free, assigned, settled } of scopes) {
    // A function sees the `local` variables of its caller, though the script's top level does not.
    const isShared = (name: string) =>
      free.has(name)
        ? (users.get(name) ?? 0) > 1
        : (users.get(name) ?? 0) > (scopes[0]?.free.has(name) ? 1 : 0);
    if (owner) owner.outerNames = [...assigned].filter(isShared);
    const inherited = [...assigned].filter(
      (name) => free.has(name) && !settled.has(name) && !(owner && isShared(name)),
    );
    const at = { start: body.start, end: body.start };
    body.statements = [
      ...inherited.map((name) => build.assignment(at, build.name(at, name), build.other(at))),
      ...body.statements,
    ];
  }
}

function survey(
  body: Block,
  owner: FunctionForm | undefined,
  locals: ReadonlySet<Statement>,
  scopes: ShellScope[],
): void {
  const scope: ShellScope = {
    body,
    owner,
    free: new Set(),
    assigned: new Set(),
    settled: new Set(),
  };
  const declared = new Set<string>();
  scopes.push(scope);

  function visit(node: Node, isCertain: boolean): void {
    if (node.kind === "function") return survey(node.body, node, locals, scopes);
    if (node.kind === "assignment" && node.target.kind === "name") {
      const { name } = node.target;
      visit(node.value, false);
      if (locals.has(node)) declared.add(name);
      if (isCertain && !node.operator && !scope.free.has(name)) scope.settled.add(name);
      scope.assigned.add(name);
      return visit(node.target, false);
    }
    if (node.kind === "variable") declared.add(node.name);
    if (node.kind === "name" && !declared.has(node.name)) scope.free.add(node.name);
    for (const child of childrenOf(node)) if (child) visit(child, node === body);
  }
  visit(body, false);
}
