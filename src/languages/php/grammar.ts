import { type Edit, Unspellable } from "../core/edits.js";
import type { Import, Imports } from "../core/forms.js";
import { type Grammar, Level } from "../core/printing/index.js";
import type { Addition, Printer, Wanted } from "../core/printing/index.js";

export const grammar: Grammar = {
  style: { indentUnit: "    ", width: 120, quote: "'", padded: false },
  key: (name, printer, record) =>
    record?.notation === "arguments" ? `${name}: ` : `${printer.string(name)} => `,
  brackets: ["[", "]"],
  dot: "->",
  blocks: "braces",

  levelOf(node, text) {
    if (node.kind !== "binary") return undefined;
    const operator = text.slice(node.left.end - node.start, node.right.start - node.start);
    if (/\b(and|or)\b/i.test(operator)) return Level.any;
    return /\?\s*:/.test(operator) ? Level.conditional : undefined;
  },

  prelude: (wanted, printer) => ({ additions: addUses(wanted, printer) }),
};

/** A named argument must follow every unpacked array. */
export function afterUnpacking(edit: Edit): Edit {
  if (edit.kind !== "add" || edit.record.notation !== "arguments") return edit;
  const spread = edit.record.members.findLast((member) => member.kind === "spread");
  return spread && spread.start > (edit.after?.start ?? -1) ? { ...edit, after: spread } : edit;
}

/** Each class goes into a group of its namespace, or else on a line in alphabetical order. */
function addUses({ needs, removed }: Wanted, printer: Printer): Addition[] {
  const uses = printer.module.body.statements.filter((line) => line.kind === "imports");
  const pathOf = (use: Imports, name?: Import) =>
    [use.module, name?.imported].filter(Boolean).join("\\");
  const inScope = new Map(
    uses.flatMap((use) =>
      use.names.flatMap((name) => (removed.has(name) ? [] : [[name.local, pathOf(use, name)]])),
    ),
  );

  return needs.flatMap(({ module, name }): Addition[] => {
    const path = `${module}\\${name}`;
    if (inScope.get(name) === path) return [];
    if (inScope.has(name)) throw new Unspellable(`the name ${name} already means another class`);
    const group = uses.find((use) => use.module === module && printer.source.of(use).includes("{"));
    if (group) {
      const before = group.names.find(({ imported }) => imported > name);
      return [{ kind: "import-name", into: group, text: name, before }];
    }
    const classes = uses.filter((use) => !/^use\s+(function|const)\b/.test(printer.source.of(use)));
    const next = classes.find((use) => pathOf(use, use.names[0]) > path);
    const statement = next ?? classes.at(-1);
    if (!statement) throw new Unspellable(`there is no place for "use ${path}"`);
    return [{ kind: "lines", side: next ? "before" : "after", statement, doc: `use ${path};` }];
  });
}
