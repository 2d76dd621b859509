import type { Node } from "../core/forms.js";
import { walk } from "../core/tree.js";

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/i.test(path);
}

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name);
}

/** The nodes that declare each name, in any scope. A name that is only read has none. */
export function namesIn(root: Node): Map<string, Node[]> {
  const names = new Map<string, Node[]>();
  walk(root, (node) => {
    if (node.kind === "name") {
      if (!names.has(node.name)) names.set(node.name, []);
      return;
    }
    const isReexport = node.parent?.kind === "imports" && node.parent.reexport;
    const declares = node.kind === "variable" || node.kind === "type-declaration";
    const name = declares ? node.name : node.kind === "import" && !isReexport && node.local;
    if (name && !names.get(name)?.push(node)) names.set(name, [node]);
  });
  return names;
}
