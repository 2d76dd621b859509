/** A symbol and a string are different keys in Ruby, so new keys follow those around them. */

import type { Access, Entry, Expression, Node, RecordForm } from "../core/forms.js";
import type { Printer } from "../core/printing/index.js";
import { enclosing, keyOf, someBelow } from "../core/tree.js";

export function symbol(name: string, printer: Printer): string {
  return `:${label(name, printer)}`;
}

function label(name: string, printer: Printer): string {
  return /^[a-z_]\w*$/i.test(name) ? name : printer.string(name);
}

/** `a: `, `:a => ` or `"a" => `. */
export function spellKey(name: string, printer: Printer, record?: RecordForm): string {
  const model = record?.members.map(asKeyed).find(Boolean) ?? nearestKeyed(printer.place);
  const written = model ? printer.source.of({ start: model.key.start, end: model.end }) : "";
  if (model?.kind === "entry" && printer.source.text[model.key.end] === ":") {
    return `${/^["']/.test(written) ? printer.constant(name, model.key) : label(name, printer)}: `;
  }
  if (/^["']/.test(written)) return `${printer.constant(name, model?.key)} => `;
  return model?.kind === "entry" ? `${symbol(name, printer)} => ` : `${label(name, printer)}: `;
}

/** The key of `object[…]`, like those that the same hash is given elsewhere. */
export function spellIndex(name: string, object: Expression | undefined, printer: Printer): string {
  const { source, place } = printer;
  const text = object && source.of(object);
  const keyOfSameHash = (node: Node): Keyed | undefined => {
    if (node.kind === "access")
      return isKeyed(node) && source.of(node.object) === text ? node : undefined;
    const isLiteral = node.kind === "assignment" && source.of(node.target) === text;
    return isLiteral ? firstIn(node.value, asKeyed) : undefined;
  };
  const scope = enclosing(place, "function") ?? printer.module.body;
  const model =
    firstIn(place, keyOfSameHash) ?? firstIn(scope, keyOfSameHash) ?? nearestKeyed(place);
  const isString =
    model !== undefined &&
    /["']/.test(source.text.charAt(model.key.start)) &&
    source.text[model.key.end] !== ":";
  return isString ? printer.constant(name, model.key) : symbol(name, printer);
}

type Keyed = Entry | Access;

function isKeyed(node: Node): node is Keyed {
  const hasKey = node.kind === "entry" || (node.kind === "access" && node.notation === "index");
  return hasKey && keyOf(node) !== undefined;
}

const asKeyed = (node: Node): Keyed | undefined => (isKeyed(node) ? node : undefined);

function firstIn(root: Node, pick: (node: Node) => Keyed | undefined): Keyed | undefined {
  let found: Keyed | undefined;
  someBelow(root, (node) => (found = pick(node)) !== undefined);
  return found;
}

/** An entry in or around the node, or else an index, without leaving its statement. */
function nearestKeyed(node: Node): Keyed | undefined {
  const entry = firstIn(node, (inner) => (inner.kind === "entry" ? asKeyed(inner) : undefined));
  const isStatement = !node.parent || node.parent.kind === "block";
  return (
    entry ?? (isStatement || !node.parent ? firstIn(node, asKeyed) : nearestKeyed(node.parent))
  );
}
