import { callOf, wrapping, writtenKey } from "../core/c-family/grammar.js";
import { type Edit, Unspellable } from "../core/edits.js";
import type { Node } from "../core/forms.js";
import { type Grammar, Level, type Printer } from "../core/printing/index.js";
import { setterCall, spellChain } from "./chains.js";
import { addImports, isImported } from "./imports.js";
import { refuseTrees } from "./trees.js";

const MOST_PAIRS_IN_MAP_OF = 10;
const SINCE_JAVA_9 = /\b(Map|List|Set)\.of(Entries)?\(|\bvar \w|"""/;

function utility(name: string, { module }: Printer): string {
  return isImported(module, "java.util", name) ? name : `java.util.${name}`;
}

/** The method that builds a map or a list, without its class. */
function factoryOf(node: Node, { source }: Printer): string | undefined {
  return /^[\w.]*\.(?:<.*>)?(\w+)\(/.exec(source.text.slice(node.start, node.start + 80))?.[1];
}

/** Refuses what the default spelling would write as code that does not compile. */
function check(edit: Edit, printer: Printer): void {
  if (edit.kind === "add") {
    const factory = factoryOf(edit.record, printer);
    const pairs = edit.record.members.length + edit.members.length;
    if (factory === "ofEntries" || (factory === "of" && pairs <= MOST_PAIRS_IN_MAP_OF)) return;
    throw new Unspellable("the call that builds this map takes no more keys");
  }
  const owner = edit.kind === "remove" ? edit.node.parent : undefined;
  const isCollection = owner?.kind === "list" || owner?.kind === "record";
  if (isCollection && factoryOf(owner, printer)?.startsWith("singleton")) {
    throw new Unspellable("the collection must hold exactly one item");
  }
  const statement = "statement" in edit ? edit.statement : edit.kind === "remove" && edit.node;
  if (
    statement &&
    statement.kind === "assignment" &&
    (statement.partial || printer.source.text[statement.end - 1] !== ";")
  ) {
    throw new Unspellable("the code to change is not a statement of its own");
  }
}

/** `removed` is all that the file's edits remove. */
export function grammarFor(removed: Set<Node>): Grammar {
  return {
    style: { indentUnit: "    ", width: 120 },
    quotes: ['"'],
    blocks: "braces",
    key: (name, printer) => `${printer.string(name)}, `,

    member(code, printer, record) {
      if (code.kind !== "entry" || !record || factoryOf(record, printer) !== "ofEntries") {
        return undefined;
      }
      const pair = [printer.string(code.key), printer.expression(code.value)];
      return [callOf(`${utility("Map", printer)}.entry`, pair)];
    },

    expression(code, printer) {
      if (code.kind === "call") return wrapping(code, printer);
      if (code.kind !== "record") return undefined;
      refuseTrees(printer);
      const mayBeJava8 = code.members.length === 1 && !SINCE_JAVA_9.test(printer.source.text);
      const factory = mayBeJava8
        ? `${utility("Collections", printer)}.singletonMap`
        : `${utility("Map", printer)}.of`;
      return { doc: callOf(factory, printer.members(code.members)), level: Level.atom };
    },

    statement(code, printer) {
      const target = writtenKey(code);
      if (!target || code.kind !== "assignment") return undefined;
      const object = printer.expression(target.object, Level.atom);
      const isPut = target.notation === "index";
      if (!isPut && !code.setter) return undefined;
      return [object, setterCall(target.key, code.value, isPut, printer), ";"];
    },

    edit(edit, printer) {
      const splices = spellChain(edit, removed, printer);
      if (!splices) check(edit, printer);
      return splices;
    },

    prelude: addImports,
  };
}
