import type { Import, Imports } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import type { Read } from "./context.js";

/** `import a, b` gives one form for each module, and they all take the statement's span. */
export function readImport(node: SyntaxNode): Imports[] {
  return node.all("name").map((specifier) => {
    const { name, alias } = partsOf(specifier);
    // `import a.b` binds `a`.
    const names = [imported(specifier, "*", alias ?? name.split(".")[0])];
    return { kind: "imports", ...build.span(node), module: name, names };
  });
}

export function readFromImport(node: SyntaxNode, { context }: Read): Imports {
  const names = node.all("name").map((specifier) => {
    const { name, alias } = partsOf(specifier);
    return imported(specifier, name, alias ?? name);
  });
  names.push(...node.filter("wildcard_import").map((star) => imported(star, "*")));
  const from = node.child("module_name");
  const module = from ? dotted(from) : "__future__";
  if (names.some(({ local }) => local === "cast"))
    context.hasOtherCast = !module.startsWith("typing");
  return { kind: "imports", ...build.span(node), module, names };
}

function imported(at: SyntaxNode, name: string, local?: string): Import {
  return { kind: "import", ...build.span(at), imported: name, local };
}

function partsOf(specifier: SyntaxNode): { name: string; alias?: string } {
  return {
    name: dotted(specifier.child("name") ?? specifier),
    alias: specifier.child("alias")?.text,
  };
}

function dotted(node: SyntaxNode): string {
  return node.text.replace(/[\s\\]/g, "");
}
