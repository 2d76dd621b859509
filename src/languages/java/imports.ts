import { importsOf } from "../core/c-family/leftovers.js";
import { Unspellable } from "../core/edits.js";
import type { Imports } from "../core/forms.js";
import type { Module } from "../core/language.js";
import type { Addition, Prelude, Printer, Wanted } from "../core/printing/index.js";

export function isImported(module: Module, from: string, name: string): boolean {
  return importsOf(module).some(
    (imports) => imports.module === from && [name, "*"].includes(imports.names[0]?.imported ?? ""),
  );
}

function pathOf({ module, names }: Imports): string {
  return `${module}.${names[0]?.imported}`;
}

/** Each goes in sorted position among the imports from its own organisation, else among all. */
export function addImports({ needs }: Wanted, { module, source }: Printer): Prelude {
  const plain = importsOf(module).filter(
    (imports) => !/^import\s+static\b/.test(source.of(imports)),
  );
  const paths = needs
    .filter((needed) => !isImported(module, needed.module, needed.name))
    .map((needed) => `${needed.module}.${needed.name}`);
  const additions = paths.sort().map((path): Addition => {
    const organisation = `${path.split(".", 2).join(".")}.`;
    const related = plain.filter((imports) => pathOf(imports).startsWith(organisation));
    const group = related.length > 0 ? related : plain;
    const previous = group.findLast((imports) => pathOf(imports) < path);
    const statement = previous ?? group[0];
    if (!statement) throw new Unspellable("the file has no imports to add one to");
    return {
      kind: "lines",
      side: previous ? "after" : "before",
      statement,
      doc: `import ${path};`,
    };
  });
  return { additions };
}
