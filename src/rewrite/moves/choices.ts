/** Ids that stand among others as a list of models, and would not be that entry with another id. */

import { exits } from "../../analysis/control.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { isWithin, keyOf, literalValue, someBelow, wrapped } from "../../languages/core/tree.js";
import { parseId } from "../../models/id.js";
import type { Member, Models } from "../../scanner/models/models.js";

const plain = (text: unknown): string =>
  String(text)
    .toLowerCase()
    .replaceAll(/[^a-z\d]/g, "");

/** What names it, and the enum, row or table that holds it, innermost first. */
function surroundingsOf(node: Expression): { labels: unknown[]; owners: (Node | undefined)[] } {
  const holder = wrapped(node).parent;
  if (holder?.kind === "declaration" && holder.parent?.kind === "class")
    return { labels: holder.variables.map(({ name }) => name), owners: [holder.parent] };
  const row = holder?.kind === "entry" ? holder.parent : undefined;
  if (holder?.kind !== "entry" || row?.kind !== "record") return { labels: [], owners: [] };
  const above = wrapped(row).parent;
  const beside = row.members
    .filter((one) => one !== holder)
    .map(({ value }) => literalValue(value));
  const table = above?.kind === "entry" ? above.parent : above?.kind === "list" ? above : undefined;
  return {
    labels: [
      keyOf(holder),
      above?.kind === "entry" && keyOf(above),
      ...beside.filter((one) => !parseId(String(one))),
    ],
    owners: [row, table],
  };
}

/** Its name or label says which version it is, as in `OPUS_4_5 = …`, and other models stand beside it. */
function catalogueOf(node: Expression, id: string): Node | undefined {
  const { family = "", version = 0 } = parseId(id) ?? {};
  const digits = `${Math.floor(version / 100)}${version % 100 || ""}`;
  const { labels, owners } = surroundingsOf(node);
  const saysVersion = (label: string): boolean =>
    label.includes(family + digits) || label.includes(digits + family);
  const isOtherModel = (one: Node): boolean =>
    one.kind === "literal" && one.value !== id && parseId(String(one.value)) !== undefined;
  return labels.map(plain).some(saysVersion)
    ? owners.find((owner) => owner && someBelow(owner, isOtherModel))
    : undefined;
}

export const isInCatalogue = (node: Expression, id: string): boolean =>
  catalogueOf(node, id) !== undefined;

/** A loop that tries each id in turn, until a request succeeds. */
function isFallback({ source }: Member): boolean {
  return !!source?.trail.some(
    ({ kind, parent }) =>
      kind === "variable" &&
      parent?.kind === "loop" &&
      parent.body.statements.some((one) => one.kind === "attempt" && exits(one.body)),
  );
}

/** The request may get others of the same list, so somebody picks from it. */
export function isChoice(node: Expression, member: Member, { members }: Models): boolean {
  if (isFallback(member)) return false;
  const { id } = member;
  const { parent } = wrapped(node);
  const list = parent?.kind === "list" ? parent : catalogueOf(node, id);
  return members.some(
    (other) => list && other.id !== id && other.source && isWithin(other.source.node, list),
  );
}
