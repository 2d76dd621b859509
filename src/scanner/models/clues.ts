/** Finds a request's model in what surrounds it: a table's key, a row's id, a URL. */

import { ancestry } from "../../analysis/control.js";
import type { Node, RecordForm } from "../../languages/core/forms.js";
import { keyOf, literalValue, wrapped } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import type { Request } from "../requests/request.js";
import { urlsOf } from "../sends/urls.js";
import { entryOf } from "../sites/settings.js";
import type { ModelId } from "./model-set.js";

/** Whether a table's key names a model. */
export function isModelKey(key: string, catalogue: Catalogue): boolean {
  return /\d/.test(key) && catalogue.identify(key).kind !== "opaque";
}

/** The model's id as the key of a table, or of a data record, that holds the request. */
export function idFromKey({ route }: Request, catalogue: Catalogue): ModelId | undefined {
  if (route.steps.some(({ chosenBy }) => chosenBy)) return undefined;
  const entries = route.steps.flatMap(({ holder }) => (holder?.kind === "entry" ? [holder] : []));
  const id = entries.map(keyOf).find((key) => key && isModelKey(key, catalogue));
  return id === undefined ? undefined : { id };
}

/** A list of models gives each its own options. A row's id is enough to leave them, if not to edit them. */
export function oldIdOfRow({ route }: Request, catalogue: Catalogue): ModelId | undefined {
  const [first] = route.steps;
  const rows = first ? ancestry(first.node).filter(isRow) : [];
  const values = rows.flatMap((row) =>
    ["id", "model_id"].flatMap((key) => entryOf(row, key)?.value ?? []),
  );
  for (const id of values.map(literalValue)) {
    if (typeof id !== "string") continue;
    const identity = catalogue.identify(id);
    if (identity.kind === "claude") return identity.model.adaptive === "ok" ? undefined : { id };
  }
  return undefined;
}

function isRow(node: Node): node is RecordForm {
  const holder = node.kind === "record" ? wrapped(node).parent : undefined;
  return holder?.kind === "list" || holder?.kind === "entry";
}

/** The id in the URL of a Bedrock or Vertex request, whose body has none. */
export function idsFromUrl({ send, context }: Request): ModelId[] {
  const ids = (send?.call ? urlsOf(send.call, context) : []).map(
    (url) => /\/models?\/([^/\n]+?)(?::\w*[rR]awPredict|\/invoke|\/converse)/.exec(url)?.[1],
  );
  return ids.every((id) => id !== undefined) ? ids.map((id) => ({ id })) : [];
}
