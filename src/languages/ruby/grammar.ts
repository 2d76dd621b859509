import { type Code, type Edit, type Splice, Unspellable } from "../core/edits.js";
import type { Expression } from "../core/forms.js";
import { type Doc, type Grammar, hardline, indent, Level } from "../core/printing/index.js";
import type { Printed, Printer } from "../core/printing/index.js";
import { spellIndex, spellKey, symbol } from "./keys.js";

export const HEREDOC = /<<[~-]?["'`A-Z]/;

export const grammar: Grammar = {
  style: { width: 120, trailingCommas: false, semicolons: false },
  words: { null: "nil" },
  key: spellKey,
  blocks: "end",
  expression: spellExpression,
  edit: editWordList,

  levelOf(node, text) {
    if (node.kind === "call")
      return node.args.length > 0 && !/[)}]$/.test(text) ? Level.any : undefined;
    if (node.kind === "not") return text.startsWith("!") ? undefined : Level.any;
    if (node.kind === "conditional") return Level.any;
    if (node.kind !== "binary") return undefined;
    const operator = text.slice(node.left.end - node.start, node.right.start - node.start);
    return /\b(and|or)\b/.test(operator) ? Level.any : undefined;
  },

  statement(code, printer) {
    if (code.kind !== "if" || code.whenFalse.length > 0) return undefined;
    const negated = code.test.kind === "source" && negatedByUnless(code.test.node);
    if (!negated) return undefined;
    const body = code.whenTrue.map((statement) => [hardline, printer.statement(statement)]);
    return ["unless ", printer.moved(negated), indent(body), hardline, "end"];
  },
};

/** The condition of an `unless`, whose negation is not in its own text. */
function negatedByUnless(test: Expression): Expression | undefined {
  return test.kind === "not" && test.value.start === test.start ? test.value : undefined;
}

function indexOf({ key, object }: Extract<Code, { kind: "access" }>, printer: Printer): string {
  return spellIndex(key, object.kind === "source" ? object.node : undefined, printer);
}

function spellExpression(code: Code, printer: Printer): Printed | undefined {
  const atom = (doc: Doc): Printed => ({ doc, level: Level.atom });
  switch (code.kind) {
    case "value": {
      const isSymbol = code.like && printer.source.text[code.like.start] === ":";
      return isSymbol && typeof code.value === "string"
        ? atom(symbol(code.value, printer))
        : undefined;
    }
    case "access": {
      const object = printer.expression(code.object, Level.atom);
      const access = [
        object,
        code.notation === "dot" ? `.${code.key}` : `[${indexOf(code, printer)}]`,
      ];
      return atom(access);
    }
    case "source":
      return spellSource(code.node, printer);
    default:
      return undefined;
  }
}

function spellSource(node: Expression, printer: Printer): Printed | undefined {
  const text = printer.source.of(node);
  if (HEREDOC.test(text)) throw new Unspellable("a heredoc cannot be moved");
  const isBareHash = node.kind === "record" && node.notation === "arguments";
  return isBareHash ? { doc: ["{ ", printer.moved(node), " }"], level: Level.atom } : undefined;
}

/** The words of `%w[…]` and `%i[…]` have no quotes and no commas. */
function editWordList(edit: Edit, { source }: Printer): Splice[] | undefined {
  if (edit.kind !== "remove" && edit.kind !== "replace") return undefined;
  const { start, end, parent } = edit.node;
  if (parent?.kind !== "list" || !/^%[wi]/i.test(source.of(parent))) return undefined;
  if (edit.kind === "replace") {
    const word = edit.code.kind === "value" ? edit.code.value : undefined;
    if (typeof word === "string" && /^[\w.:@/-]+$/.test(word)) return [{ start, end, text: word }];
    throw new Unspellable("a list of words can hold only a plain word");
  }
  const isFirst = parent.items[0] === edit.node;
  const lineEnd = source.startsLine(start) ? source.endOfLineAfter(end) : undefined;
  if (lineEnd !== undefined)
    return [{ start: source.lineStart(start), end: source.nextLine(lineEnd), text: "" }];
  return [
    isFirst
      ? { start, end: source.blanksAfter(end), text: "" }
      : { start: source.blanksBefore(start), end, text: "" },
  ];
}
