/** Decides which imports and helpers a file lacks, and under what names it gets them. */

import { Unspellable, type Edit, type Helper, type Needed } from "../../core/edits.js";
import type { Import, Imports, Node } from "../../core/forms.js";
import type { Module } from "../../core/language.js";
import { hardline, isSameHelper, join } from "../../core/printing/index.js";
import type { Addition, Doc, Prelude, Printer, Wanted } from "../../core/printing/index.js";
import { targetOf } from "../../core/printing/survey.js";
import { enclosing, isWithin } from "../../core/tree.js";
import { CELL_BREAK } from "../cells.js";
import { toolingOf } from "../tooling.js";
import { atTop, blankLinesMissing, cellAfter, firstOf, headerOf, type Header } from "./header.js";
import { helperDoc, privateSnakeCase } from "./helpers.js";
import { packageOf, Section, sectionOf } from "./import-order.js";
import { placeImports, takesNames, type NewImport } from "./imports.js";
import { brings, isSame, meansOnly, mentions } from "./names.js";
import { outlineOf } from "./outline.js";

export const LITERAL: Needed = { module: "typing", name: "Literal" };
export const CAST: Needed = { module: "typing", name: "cast" };
const RE: Needed = { module: "re", name: "*" };

const TWO_BLANK_LINES = [hardline, hardline, hardline];

export class PythonPrelude {
  readonly #missing = new Map<string, NewImport>();
  readonly #newNames = new Set<string>();
  readonly #uses: Node[];
  #header: Header | undefined;
  #removed: ReadonlySet<Node> = new Set();

  constructor(
    private readonly module: Module,
    private readonly edits: Edit[],
  ) {
    this.#uses = edits.filter(({ kind }) => kind !== "remove" && kind !== "splice").map(targetOf);
  }

  private get header(): Header {
    return (this.#header ??= headerOf(this.module, this.#uses));
  }

  write({ needs, helpers, removed }: Wanted, printer: Printer): Prelude {
    this.#removed = removed;
    const blocks = new Set<string>();
    for (const needed of needs) {
      const isOwnChoice = !needed.local && [LITERAL, CAST].some((own) => isSame(own, needed));
      if (needed.definition) blocks.add(needed.definition);
      else if (isOwnChoice) this.#provide(needed);
      else this.#provideExactly(needed, needed.typeOnly);
    }

    const definitions: Doc[] = [];
    const helperNames = helpers.map((helper) => {
      const existing = this.#existing(helper, printer);
      if (existing) return existing;
      const name = this.#freeName(privateSnakeCase(helper.name));
      this.#newNames.add(name);
      definitions.push(helperDoc(helper, name, this.#provide(neededBy(helper)), printer));
      return name;
    });
    return { additions: this.#place(definitions, [...blocks], printer), helperNames };
  }

  /** What the file calls it, or will once it is imported. */
  nameOf(needed: Needed): string {
    const present = this.#importOf(needed, this.header.imports);
    if (present?.local) return present.local;
    const name = needed.name === "*" ? needed.module : needed.name;
    return meansOnly(this.module, name, needed, this.#removed) ? name : this.#freeName(`_${name}`);
  }

  #place(functions: Doc[], blocks: string[], printer: Printer): Addition[] {
    const { header, module } = this;
    const { additions, loose } = placeImports([...this.#missing.values()], header.runs, module);
    const cell = blocks.length > 0 && cellAfter(header, this.#uses, module);
    if (cell) {
      const text = blocks.map((block) => CELL_BREAK + block).join("");
      additions.push({ kind: "splice", splice: { ...cell, text } });
    }
    const lines = (block: string): Doc => join(hardline, block.trimEnd().split(/\r?\n/));
    const definitions = [...functions, ...(cell ? [] : blocks.map(lines))];
    // An import sorter wants two blank lines before a function, and one before anything else.
    const gap = functions.length > 0 ? [hardline, hardline] : [hardline];
    const code = join(TWO_BLANK_LINES, definitions);

    const imports = join(hardline, loose);
    if (!header.last && definitions.length > 0) {
      const doc = loose.length > 0 ? [imports, hardline, gap, code] : code;
      return [...additions, atTop(header, doc, 2, printer)];
    }
    if (loose.length > 0) additions.push(atTop(header, imports, 1, printer));
    if (header.last && definitions.length > 0) {
      const doc = [gap, code, blankLinesMissing(header.last, printer)];
      additions.push({ kind: "lines", side: "after", statement: header.last, doc });
    }
    return additions;
  }

  #provide(needed: Needed): string {
    const local = this.nameOf(needed);
    if (!this.#importOf(needed, this.header.imports)) this.#add(needed, local, this.header.imports);
    return local;
  }

  /** The name is already written in the new code, so it cannot take an alias. */
  #provideExactly(needed: Needed, typeOnly: boolean): void {
    const { module, local: name = needed.name } = needed;
    if (!meansOnly(this.module, name, needed, this.#removed)) {
      throw new Unspellable(`the name ${name} already means something else in this file`);
    }
    const { imports } = outlineOf(this.module);
    const inReach = [
      ...this.header.imports,
      ...imports.filter((statement) => typeOnly && this.#servesAnnotations(statement)),
    ];
    if (this.#importOf(needed, inReach)?.local === name) return;

    const isOfPackage = (statement: Imports): boolean =>
      packageOf(statement.module) === packageOf(module);
    const { into } = this.#add(needed, name, inReach);
    const isOptional = imports.some(isOfPackage) && !this.header.imports.some(isOfPackage);
    if (!into && isOptional && sectionOf(module, needed.own) === Section.thirdParty) {
      throw new Unspellable(`${packageOf(module)} is not imported at the top of the file`);
    }
  }

  /** An import under `TYPE_CHECKING` or in a function serves where the old type came from it. */
  #servesAnnotations(statement: Imports): boolean {
    const scope = enclosing(statement, "function") ?? this.module.body;
    return this.edits.every((edit) => {
      if (edit.kind !== "retype") return true;
      const { type } = edit;
      const gaveOldType = statement.names.some(
        ({ local }) => type.shape === "reference" && local === type.name,
      );
      return gaveOldType && isWithin(type, scope);
    });
  }

  #add(needed: Needed, local: string, inReach: Imports[]): NewImport {
    const joins = (statement: Imports): boolean =>
      needed.name !== "*" && statement.module === needed.module && takesNames(statement);
    const into = toolingOf(this.module).singleImports ? undefined : inReach.find(joins);
    const added = { ...needed, local, into };
    this.#missing.set(local, added);
    return added;
  }

  #importOf(needed: Needed, statements: Imports[]): Import | undefined {
    return statements
      .flatMap(({ names }) => names)
      .find(
        (name) =>
          brings(name, needed) &&
          !this.#removed.has(name) &&
          meansOnly(this.module, name.local ?? "", needed, this.#removed),
      );
  }

  #freeName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#newNames.has(name) || mentions(this.module, name); count++) {
      name = `${wanted}_${count}`;
    }
    return name;
  }

  /** The name of a function that is this helper already, give or take a formatter's work. */
  #existing(helper: Helper, printer: Printer): string | undefined {
    const imported = this.nameOf(neededBy(helper));
    for (const statement of this.module.body.statements) {
      if (statement.kind === "declaration" && statement.value?.kind === "function") {
        const name = statement.variables[0]?.name ?? "";
        const { text } = printer.splice(statement, helperDoc(helper, name, imported, printer));
        const isSole = outlineOf(this.module).bindings.get(name)?.length === 1;
        if (isSole && isSameHelper(printer.source.of(statement), text)) return name;
      } else if (statement.end > firstOf(this.#uses)) {
        // From here on, code may have run that needs the helper.
        return undefined;
      }
    }
    return undefined;
  }
}

function neededBy(helper: Helper): Needed {
  return helper.shape === "steps" ? LITERAL : RE;
}
