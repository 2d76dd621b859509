/** Adds a last parameter to a function, or a last argument to a call. */

import { type Splice, Unspellable } from "../edits.js";
import type { Call, FunctionForm, Span } from "../forms.js";
import { type Doc, hardline } from "./doc.js";
import type { Printer } from "./printer.js";

function append(printer: Printer, last: Span | undefined, close: number, item: Doc): Splice[] {
  const { source } = printer;
  const end = source.tokenBefore(close);
  const previous = source.text.charAt(end - 1);
  if (source.text[close] !== ")") throw new Unspellable("the list to add to has no brackets");
  const separator = previous === "(" || previous === "," ? "" : ",";
  if (!last || !source.startsLine(last.start) || source.sameLine(last.end, close)) {
    return [
      printer.splice({ start: end, end }, [separator, previous === "(" ? "" : " ", item], {
        flat: true,
      }),
    ];
  }
  const lineEnd = source.lineEnd(end);
  return [
    { start: end, end, text: separator },
    printer.splice({ start: lineEnd, end: lineEnd }, [hardline, item, separator ? "" : ","]),
  ];
}

export function appendParameter(printer: Printer, callee: FunctionForm, text: string): Splice[] {
  const { source } = printer;
  const last = callee.parameters.at(-1);
  const next = last && source.tokenAfter(last.end);
  const close =
    next === undefined
      ? source.text.lastIndexOf(")", (callee.returnType ?? callee.body).start - 1)
      : source.text[next] === ","
        ? source.tokenAfter(next + 1)
        : next;
  return append(printer, last, close < callee.start ? -1 : close, text);
}

export function appendArgument(printer: Printer, call: Call, item: Doc): Splice[] {
  const last = call.args.at(-1);
  const member =
    last?.kind === "record" && last.notation === "arguments" ? last.members.at(-1) : last;
  return append(printer, member, call.end - 1, item);
}
