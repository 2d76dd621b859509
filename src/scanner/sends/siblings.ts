/** Bodies that show no sign of Claude, but go the way of one that a site reaches. */

import { flowOf } from "../../analysis/forward/flow.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, walk } from "../../languages/core/tree.js";
import { entryOf } from "../sites/settings.js";
import { bodySentOn } from "./bodies.js";
import { sendsIn } from "./find.js";
import type { Send } from "./send.js";

/** How the record writes its model, if it is a request. */
function modelOf(node: Node): string | undefined {
  const model = node.kind === "record" && entryOf(node, "messages") && entryOf(node, "model");
  return model ? textOf(model.value) : undefined;
}

const classOf = (node: Node): unknown =>
  enclosing(node, "class") ?? enclosing(node, "function")?.receiver;

/** The call without its body, so that the callee and the URL remain. A body that is returned has its function. */
function wayOut({ node, call }: Send): unknown {
  if (!call || !isWithin(node, call)) return scopeAround(node);
  return [call.callee, ...call.args.filter((one) => !isWithin(node, one))].map(textOf).join();
}

/** `request` is the record that holds the site's setting on its way to the send. */
export function siblingsOf(send: Send, request: Expression): Send[] {
  const model = send.dialects[0].adapter === "body" && modelOf(request);
  if (!model) return [];
  const module = moduleOf(request);
  const found = new Set<Send | undefined>();
  walk(module.body, (node) => {
    if (node === request || modelOf(node) !== model || classOf(node) !== classOf(request)) return;
    for (const route of flowOf(node as Expression, "near").routes) found.add(bodySentOn(route));
  });
  return [...found].filter(
    (other): other is Send =>
      !!other &&
      other !== send &&
      wayOut(other) === wayOut(send) &&
      !sendsIn(module).includes(other),
  );
}
