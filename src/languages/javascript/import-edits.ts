import { type Edit, type Needed, type Splice, Unspellable } from "../core/edits.js";
import type { Import, Imports, Node } from "../core/forms.js";
import type { Module } from "../core/language.js";
import {
  type Addition,
  bracketed,
  type Doc,
  type Printer,
  type Wanted,
} from "../core/printing/index.js";
import { moduleSystemOf } from "./module-system.js";
import { isTypeScript } from "./names.js";

/** The names between an import's braces. */
export function bracedNames({ text, comments }: Module, imports: Imports): Import[] {
  let brace = text.indexOf("{", imports.start);
  for (const comment of comments) {
    if (comment.start <= brace && brace < comment.end) brace = text.indexOf("{", comment.end);
  }
  return brace < 0 ? [] : imports.names.filter((name) => name.start > brace);
}

/** In `import a, { b } from` and `import a, * as b from`, takes out one side of the comma. */
export function removeImport(
  edit: Edit,
  removed: ReadonlySet<Node>,
  { module, source }: Printer,
): Splice[] | undefined {
  if (edit.kind !== "remove" || edit.node.parent?.kind !== "imports") return undefined;
  const imports = edit.node.parent;
  const [first, ...rest] = imports.names;
  const last = rest.at(-1);
  const braced = bracedNames(module, imports);
  if (!first || !last || braced.includes(first)) return undefined;
  const cut = (start: number, end: number): Splice[] => {
    if (source.commentsIn(start, end).length === 0) return [{ start, end, text: "" }];
    throw new Unspellable("a comment stands inside the import to remove");
  };
  if (edit.node === first) {
    return cut(first.start, source.spaceAfter(source.tokenAfter(first.end) + 1));
  }
  // With all its names removed, the statement is here only because it gains a new one.
  if (removed.has(first) || !rest.every((name) => removed.has(name))) return undefined;
  if (edit.node !== last) return [];
  return cut(first.end, braced.length > 0 ? source.text.indexOf("}", last.end) + 1 : last.end);
}

function specifierOf({ name, local }: Needed, isEs: boolean): string {
  return local === undefined ? name : `${name}${isEs ? " as" : ":"} ${local}`;
}

/** Additions to the file's imports, and new import statements for what none of them can take. */
export function addImports(
  { needs, removed }: Wanted,
  names: Map<string, Node[]>,
  printer: Printer,
): { merged: Addition[]; statements: Doc[] } {
  const { module, source } = printer;
  const existing = module.body.statements.flatMap((it) =>
    it.kind === "imports" && !it.reexport ? [it] : [],
  );
  const isEs = (imports: Imports): boolean => source.of(imports).startsWith("import");
  const isTypeOnly = (node: Node): boolean => /^(import\s+)?type\s/.test(source.of(node));
  const usesRequire = moduleSystemOf(module) === "commonjs";
  const merged: Addition[] = [];
  const fresh = new Map<string, Wanted["needs"]>();

  for (const need of needs) {
    if (need.typeOnly && !isTypeScript(module.path)) continue;
    const suits = (node: Node): boolean => need.typeOnly || !isTypeOnly(node);
    const sources = existing.filter((it) => it.module === need.module && suits(it));
    const declared = names.get(need.local ?? need.name)?.filter((node) => !removed.has(node)) ?? [];
    const isTheImport = (node: Node): boolean =>
      node.kind === "import" &&
      node.imported === need.name &&
      suits(node) &&
      sources.some((it) => it === node.parent);
    if (!declared.every(isTheImport)) {
      throw new Unspellable(`the name ${need.name} already stands for something else in this file`);
    }
    if (declared.length > 0) continue;

    const into = sources.find((it) => {
      const braced = bracedNames(module, it);
      const keepsBraces = removed.has(it) || braced.length === it.names.length;
      const hasRoom = braced.some((name) => keepsBraces || !removed.has(name));
      return hasRoom && (isEs(it) || !need.typeOnly);
    });
    if (into) {
      const text =
        need.typeOnly && !isTypeOnly(into) ? `type ${need.name}` : specifierOf(need, isEs(into));
      const before = bracedNames(module, into).find(
        (name) => name.imported.localeCompare(need.name, "en") > 0,
      );
      merged.push({ kind: "import-name", into, text, before });
    } else {
      const key = `${need.typeOnly} ${need.module}`;
      fresh.set(key, [...(fresh.get(key) ?? []), need]);
    }
  }

  const statementFor = (group: Wanted["needs"]): Doc => {
    const list = group.map((need) => specifierOf(need, !usesRequire)).sort();
    const { padded, trailingCommas: trailingComma } = printer.style;
    const braces =
      list.length > 1
        ? bracketed("{", list, "}", { padded, trailingComma })
        : padded
          ? `{ ${list.join()} }`
          : `{${list.join()}}`;
    const from = printer.string(group[0]?.module ?? "");
    if (group[0]?.typeOnly) return ["import type ", braces, ` from ${from}`, printer.semicolon];
    return usesRequire
      ? ["const ", braces, ` = require(${from})`, printer.semicolon]
      : ["import ", braces, ` from ${from}`, printer.semicolon];
  };
  const statements = [...fresh.values()].flatMap((group) => {
    const doc = statementFor(group);
    const statement = importAfter(group[0]?.module ?? "", existing, printer);
    if (statement) merged.push({ kind: "lines", side: "before", statement, doc });
    return statement ? [] : [doc];
  });
  return { merged, statements };
}

/** Fewer imports than this are in order by chance. */
const ENOUGH_TO_SHOW_AN_ORDER = 3;

/** In a file that sorts the imports of its own modules, the one that a new one goes before. */
function importAfter(
  specifier: string,
  existing: Imports[],
  { source }: Printer,
): Imports | undefined {
  const prefix = /^(\.|[@~#]\/)/.exec(specifier)?.[0];
  if (!prefix || existing.length < ENOUGH_TO_SHOW_AN_ORDER) return undefined;
  const follows = (a: string, b: string): boolean => a.toLowerCase() > b.toLowerCase();
  const own = existing.filter(({ module, names }) => module.startsWith(prefix) && names.length > 0);
  if (own.some((one, at) => follows(own[at - 1]?.module ?? "", one.module))) return undefined;
  const next = own.find(({ module }) => follows(module, specifier));
  const isDescribed =
    next && source.commentsIn(source.tokenBefore(next.start), next.start).length > 0;
  return next && !isDescribed && source.startsLine(next.start) ? next : undefined;
}
