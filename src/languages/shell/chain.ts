/**
 * Commands joined by `|`, `&&` and `||`, as the shell sees them. The grammar hangs a redirect on
 * the whole chain before it, and puts the rest of the line inside a heredoc's node.
 */

import type { SyntaxNode } from "../core/tree-sitter/index.js";

export interface Stage {
  node: SyntaxNode;
  redirects: SyntaxNode[];
}

export interface Pipeline {
  /** Joins it to the pipeline before. */
  operator?: "and" | "or";
  negated?: boolean;
  stages: Stage[];
}

export function pipelinesOf(statement: SyntaxNode): Pipeline[] {
  let current: Pipeline = { stages: [] };
  const pipelines = [current];

  function visit(node: SyntaxNode): void {
    if (node.type === "&&" || node.type === "||") {
      current = { operator: node.type === "&&" ? "and" : "or", stages: [] };
      pipelines.push(current);
    } else if (node.type === "!") current.negated = true;
    else if (/^(list|pipeline|negated_command|redirected_statement)$/.test(node.type)) {
      node.children.forEach(visit);
    } else if (node.type.endsWith("_redirect")) attach(node);
    else if (node.isNamed) {
      current.stages.push({ node, redirects: [] });
      node.all("redirect").forEach(attach);
    }
  }

  function attach(redirect: SyntaxNode): void {
    current.stages.at(-1)?.redirects.push(redirect);
    for (const child of redirect.children) {
      if (child.type === "pipeline" || /^(operator|right|redirect)$/.test(child.field ?? ""))
        visit(child);
    }
  }

  visit(statement);
  return pipelines;
}

/** A command's arguments, with those that the grammar took for part of a redirect. */
export function argumentsOf({ node, redirects }: Stage): SyntaxNode[] {
  const strays = redirects.flatMap((redirect) => [
    ...redirect.all("destination").slice(1),
    ...redirect.all("argument"),
  ]);
  return [...node.all("argument"), ...strays].sort((a, b) => a.start - b.start);
}
