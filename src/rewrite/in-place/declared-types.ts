/** Whether the types that a request passes through would take the new keys. */

import { trace } from "../../analysis/backward/trace.js";
import type { Declared } from "../../analysis/forward/route.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { dataClassOf } from "../../analysis/names/data-classes.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { descend, shapesOf } from "../../analysis/names/types.js";
import { isSameKey } from "../../analysis/paths.js";
import { isTypeChecked } from "../../edits/traits.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import { isTyped } from "../../scanner/sites/requests.js";
import { entryOf } from "../../scanner/sites/settings.js";
import { decline } from "../obstacle.js";
import { type Attachment, effortKeys } from "./attachment.js";
import { admitsAdaptive } from "./setting-types.js";

export const PLAIN_TYPE = /^(dict$|map\[|(\w+\.)*(\w*Map|Dictionary|JsonObject)\b)/;

function refuse(what: string, at: Node): never {
  const help = "Give that type a place for adaptive thinking and the effort.";
  return decline("type-refuses", `${what} has no known place for the effort`, at, help);
}

function checkDeclared(
  { type, path }: Declared,
  dialect: Attachment["dialect"],
  display: boolean,
): void {
  if (!isSameKey(path.at(-1), dialect.thinking.at(-1))) return;
  const holders = descend(shapesOf(type), path.slice(0, -1));
  const declaring = holders.filter(
    (shape) =>
      (shape.kind === "record" && shape.fields.some(({ name }) => isSameKey(name, path.at(-1)))) ||
      (shape.kind === "open" && shape.values),
  );
  const fits =
    admitsAdaptive(descend(declaring, path.slice(-1)), display) &&
    descend(holders, effortKeys(dialect)).some(({ kind }) => kind !== "missing");
  if (declaring.length && !fits) refuse("its declared type", type);
}

/** A variable whose type is that of the record that it starts as. */
function hasInferredType(object: Expression): boolean {
  const declaration = bindingOf(object)?.definitions[0]?.parent;
  const value =
    declaration?.kind === "declaration" && !declaration.type ? declaration.value : undefined;
  return (
    value?.kind === "record" &&
    value.members.every(({ kind }) => kind === "entry") &&
    !entryOf(value, "output_config")
  );
}

function isUncheckedLine(slot: Node): boolean {
  const { text } = moduleOf(slot);
  const above = text.lastIndexOf("\n", text.lastIndexOf("\n", slot.start) - 1) + 1;
  return /@ts-(ignore|expect-error)/.test(text.slice(above, slot.end));
}

export function checkTypes({ slot, uses, dialect }: Attachment, display: boolean): void {
  for (const { request } of uses) {
    for (const declared of request.route.types) checkDeclared(declared, dialect, display);
    const { root, context } = request;
    const own = [slot.parent, ...trace(root, [], context).map(({ node }) => node)].find(
      (node) => node?.kind === "record" && node.typeName && !PLAIN_TYPE.test(node.typeName),
    );
    if (own?.kind === "record" && !isTyped(request) && !dialect.typed)
      refuse(own.typeName ?? "", own);
  }
  const maker = slot.parent?.parent;
  if (maker?.kind === "call" && dataClassOf(maker)) refuse(textOf(maker.callee), maker);
  if (isTypeChecked(slot) && isUncheckedLine(slot))
    decline(
      "type-refuses",
      "a comment silences the type checker here, so the client may not know the new keys",
      slot,
    );
  const target = slot.kind === "assignment" ? unwrap(slot.target) : undefined;
  if (target?.kind !== "access") return;
  const hasFields =
    target.notation === "dot" && moduleOf(slot).language.keysByIndex && !dialect.typed;
  if (hasFields || (isTypeChecked(slot) && hasInferredType(target.object)))
    refuse(`the type of ${textOf(target.object)}`, target);
}
