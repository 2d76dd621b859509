import type { Syntax } from "../../core/forms.js";
import { type Parse, Reader, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { choiceStatements, choiceValues } from "./choices.js";
import { type Context, newScope } from "./context.js";
import { definitions } from "./definitions.js";
import { expressions } from "./expressions.js";
import { statements } from "./statements.js";

export function readRuby(text: string, parse: Parse): Syntax {
  const parsed = parse(text);
  const table = {
    expressions: { ...expressions, ...choiceValues },
    statements: { ...statements, ...choiceStatements, ...definitions },
    blocks: ["body_statement", "block_body", "then", "else", "ensure", "do"],
  };
  return new Reader(table, survey(parsed.root)).syntax(parsed);
}

/** The grammar leaves a heredoc's body wherever its line ends, so it is taken out of the tree. */
function survey(root: SyntaxNode): Context {
  const markers: SyntaxNode[] = [];
  const bodies: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "heredoc_beginning") markers.push(node);
    if (node.type === "heredoc_body") bodies.push(node);
    node.children.forEach(visit);
    for (let place = node.children.length - 1; place >= 0; place--) {
      if (node.children[place]?.type === "heredoc_body") node.children.splice(place, 1);
    }
  };
  visit(root);
  const heredocs = new Map(bodies.map((body, place) => [markers[place] ?? body, body]));
  return { scope: newScope(), heredocs };
}
