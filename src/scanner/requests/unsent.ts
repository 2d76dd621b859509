/** The requests that a library sends from a record of the project's, with no call of a client in view. */

import { flowOf } from "../../analysis/forward/flow.js";
import { contextOn } from "../../analysis/forward/route.js";
import { withinSteps } from "../../analysis/fuel.js";
import { textOf } from "../../analysis/names/program.js";
import type { Dialect } from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import type { Expression, RecordForm } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import { entryOf } from "../sites/settings.js";
import type { Request } from "./request.js";

const STEPS = 10_000;

function isOf(record: RecordForm, { knownReader, types, thinking: [key = ""] }: Dialect): boolean {
  return knownReader ? !!entryOf(record, key) : !!types?.test(record.typeName ?? "");
}

const isBuilt = (node: Expression): boolean => textOf(node).endsWith("build()");

/** Where a builder is built. Until then, other code may give it another model. */
function finished(builder: RecordForm): Expression[] {
  if (isBuilt(builder)) return [builder];
  const routes = withinSteps(STEPS, () => flowOf(builder, "local").routes) ?? [];
  const nodes = routes.flatMap(({ steps }) => steps.map(({ node }) => node));
  return [...new Set(nodes)].filter(isBuilt);
}

/** A framework's finished model, and an entry of a file that the library reads. */
export function requestsLeftToLibraries({ body, language, text }: Module): Request[] {
  const dialects = dialectsFor(language.name).filter(
    ({ knownReader, overriddenBy, types, thinking: [key = ""] }) =>
      knownReader ? text.includes(key) : overriddenBy && types,
  );
  const requests: Request[] = [];
  if (!dialects.length) return requests;
  walk(body, (root) => {
    const dialect = root.kind === "record" && dialects.find((one) => isOf(root, one));
    if (!dialect) return;
    for (const node of dialect.knownReader ? [root] : finished(root)) {
      const route = { steps: [{ node, path: [] }], calls: new Map() };
      requests.push({ dialect, root: node, route, context: contextOn(route) });
    }
  });
  return requests;
}
