import type { Code, Edit, Splice } from "../core/edits.js";
import type { Module } from "../core/language.js";
import { fileStyle, type Grammar, group, join, Level, line } from "../core/printing/index.js";
import { type Printed, type Printer, spell, withoutSoleWhens } from "../core/printing/index.js";
import { sourceTextOf } from "../core/printing/source-text.js";
import { survey } from "../core/printing/survey.js";
import { bracedNames, removeImport } from "./import-edits.js";
import { constRecords, withLiteralTypes } from "./literal-types.js";
import { isIdentifier, isTypeScript } from "./names.js";
import { prelude } from "./prelude.js";
import { prettierOptions } from "./prettier.js";
import { reflow } from "./reflow.js";

export function spellJavaScript(module: Module, asked: Edit[], purpose?: "trial"): Splice[] {
  const edits = withoutSoleWhens(module, asked);
  const removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? [edit.node] : [])));
  const spelt = spell(module, isTypeScript(module.path) ? edits.map(withLiteralTypes) : edits, {
    ...grammar,
    itemsOf: (node) => (node.kind === "imports" ? bracedNames(module, node) : undefined),
    edit: (edit, printer) =>
      removeImport(edit, removed, printer) ??
      replaceBody(edit, printer) ??
      toShorthand(edit, printer),
  });
  const splices = spelt.map((splice) => apartFromLineAbove(splice, module));
  // A rewrite keeps its layout without Prettier, which a hook has no time to load.
  const needsLayout = purpose !== "trial" && survey(edits).addsLogic;
  return needsLayout ? reflow(module, splices, formatOptions(module)) : splices;
}

/** Without a semicolon, a line that opens with a bracket would continue the one before. */
const OPENS_BRACKET = /^[([`]/;

function apartFromLineAbove(splice: Splice, module: Module): Splice {
  const { start, text } = splice;
  if (!OPENS_BRACKET.test(text)) return splice;
  const opensStatement = module.body.nodes?.some(
    (node) =>
      node.start === start &&
      (node.kind === "evaluation" || node.kind === "assignment") &&
      node.parent?.kind === "block" &&
      node.parent.statements[0] !== node,
  );
  const isApart = module.text[sourceTextOf(module).tokenBefore(start) - 1] === ";";
  return opensStatement && !isApart ? { ...splice, text: `;${text}` } : splice;
}

export const formatOptions = (module: Module) =>
  prettierOptions(module.path, fileStyle(module, grammar));

const grammar: Grammar = {
  words: { undefined: "undefined" },
  spread: "...",
  conditional: "ternary",
  blocks: "braces",
  operators: {
    and: "&&",
    or: "||",
    coalesce: "??",
    "==": "===",
    "!=": "!==",
    "**": "**",
    "<<": "<<",
    "|": "|",
  },
  prelude,
  expression,

  key: (name, printer) =>
    `${isIdentifier(name) && !printer.style.quotedKeys ? name : printer.string(name)}: `,

  // A call without parentheses, or a `typeof`, is read as a call but does not bind like one.
  levelOf: (node, text) =>
    node.kind === "call" && /^typeof\b|^new\b[^]*[^)]$/.test(text) ? Level.unary : undefined,

  member(code) {
    if (code.kind !== "entry") return undefined;
    return nameOf(code.value) === code.key && isIdentifier(code.key) ? [code.key] : undefined;
  },

  statement(code, printer) {
    if (code.kind === "declaration") return printer.assignment(`const ${code.name}`, code.value);
    if (printer.style.semicolons) return undefined;
    if (code.kind === "source" && OPENS_BRACKET.test(printer.source.of(code.node))) {
      return [";", printer.moved(code.node)];
    }
    if (code.kind !== "assignment" || code.setter) return undefined;
    const target = printer.expression(code.target);
    const opensBracket = OPENS_BRACKET.test(printer.splice(printer.place, target).text);
    return opensBracket ? printer.assignment([";", target], code.value) : undefined;
  },
};

function expression(code: Code, printer: Printer): Printed | undefined {
  const typed = isTypeScript(printer.module.path);
  const isExact = code.kind === "value" && code.exact && typeof code.value === "string";
  if (typed && (isExact || constRecords.has(code))) {
    return { doc: [printer.byDefault(code).doc, " as const"], level: Level.cast };
  }
  switch (code.kind) {
    case "access":
      return printer.byDefault(isIdentifier(code.key) ? code : { ...code, notation: "index" });
    case "call": {
      // A wrap leaves the lines of what it wraps as they are.
      const args = join(
        ", ",
        code.args.map((argument) => printer.expression(argument)),
      );
      return {
        doc: [printer.expression(code.callee, Level.atom), "(", args, ")"],
        level: isConstructed(printer) ? Level.unary : Level.atom,
      };
    }
    case "one-of": {
      if (code.options.length === 0) return { doc: "false", level: Level.atom };
      const value = printer.expression(code.value, Level.sum);
      const tests = code.options.map((option) => [value, " === ", printer.string(option)]);
      const level = tests.length > 1 ? Level.or : Level.comparison;
      return { doc: group(join([" ||", line], tests)), level };
    }
    case "assert-one-of": {
      if (!typed) return undefined;
      const union = code.options.map((option) => printer.string(option)).join(" | ");
      return {
        doc: [printer.expression(code.value, Level.unary), " as ", union],
        level: Level.cast,
      };
    }
    default:
      return undefined;
  }
}

/** After `new`, a call needs parentheses. */
function isConstructed({ place, source }: Printer): boolean {
  const { parent } = place;
  return (
    parent?.kind === "call" &&
    parent.callee === place &&
    /^new\b/.test(source.text.slice(parent.start, place.start))
  );
}

function nameOf(code: Code): string | undefined {
  if (code.kind === "verbatim") return code.text;
  return code.kind === "source" && code.node.kind === "name" ? code.node.name : undefined;
}

/** `model: pick()` becomes `model` when a variable of that name takes the value's place. */
function toShorthand(edit: Edit, printer: Printer): Splice[] | undefined {
  if (edit.kind !== "replace") return undefined;
  const entry = edit.node.parent;
  if (entry?.kind !== "entry" || entry.value !== edit.node) return undefined;
  const name = nameOf(edit.code);
  if (!name || !isIdentifier(name) || !printer.source.of(entry).startsWith(`${name}:`))
    return undefined;
  return [...printer.rescue(entry), printer.splice(entry, name)];
}

/** As the body of an arrow function, a brace would open a block. */
function replaceBody(edit: Edit, printer: Printer): Splice[] | undefined {
  if (edit.kind !== "replace") return undefined;
  const { node, code } = edit;
  if (node.parent?.kind !== "return" || !node.parent.implicit) return undefined;
  const doc = printer.expression(code);
  if (!printer.splice(node, doc).text.startsWith("{")) return undefined;
  return [...printer.rescue(node), printer.splice(node, ["(", doc, ")"])];
}
