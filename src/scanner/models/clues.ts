/** Finds a request's model in what surrounds it: a table's key, a row's id, a URL. */

import { ancestry } from "../../analysis/control.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { Expression, Node, RecordForm } from "../../languages/core/forms.js";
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
  for (const row of first ? ancestry(first.node).filter(isRow) : []) {
    const ids = ["id", "model_id", "api_name"].flatMap((key) => textsOf(entryOf(row, key)?.value));
    const known = ids.flatMap((id) => {
      const identity = catalogue.identify(id);
      return identity.kind === "claude" ? [{ id, isOld: identity.model.adaptive !== "ok" }] : [];
    });
    if (known[0]) return known.every(({ isOld }) => isOld) ? { id: known[0].id } : undefined;
  }
  return undefined;
}

/** One id, or one for each provider. */
function textsOf(node: Expression | undefined): string[] {
  const values = node?.kind === "record" ? node.members.map(({ value }) => value) : [node];
  return values.map((value) => value && literalValue(value)).filter((id) => typeof id === "string");
}

/** In a list, in a table, or one of a data file's documents. */
function isRow(node: Node): node is RecordForm {
  if (node.kind !== "record") return false;
  const holder = wrapped(node).parent;
  return holder?.kind === "list" || holder?.kind === "entry" || !!moduleOf(node).language.data;
}

/** The id in the URL of a Bedrock or Vertex request, whose body has none. */
export function idsFromUrl({ send, context }: Request): ModelId[] {
  const ids = (send?.call ? urlsOf(send.call, context) : []).map(
    (url) => /\/models?\/([^/\n]+?)(?::\w*[rR]awPredict|\/invoke|\/converse)/.exec(url)?.[1],
  );
  return ids.every((id) => id !== undefined) ? ids.map((id) => ({ id })) : [];
}
