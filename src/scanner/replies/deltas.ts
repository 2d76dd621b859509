/** Finds code that takes every delta of a stream for text. */

import { dottedName } from "../../analysis/idioms.js";
import { modulesImportedBy } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { isWithin, wrapped } from "../../languages/core/tree.js";
import { groupBy } from "../../util/group-by.js";
import type { Request } from "../requests/request.js";
import { modulesFor } from "../requests/unseen.js";
import type { Run } from "../run.js";
import type { BlindRead } from "./every-block.js";
import { type Holder, placesOf } from "./places.js";
import { throwsWithoutText } from "./thinking-block.js";

const words = /delta\W{1,4}text\b|\btext \} = [\w.?!]*delta/;

const ASKS =
  /text_?delta|(delta|block)\W{1,3}(type|thinking)|hasattr|isinstance|["']text["'] (not )?in\b|\btry\b/i;

/** A cast asks nothing. */
const asksForKind = (code: Node): boolean => ASKS.test(textOf(code).replaceAll(/\bas [\w.]+/g, ""));

function isRead(node: Node): node is Holder {
  if (node.kind === "access") return /(^|\.)delta\.text$/.test(dottedName(node));
  const whole = node.parent?.kind === "declaration" ? node.parent.value : undefined;
  const keys = node.kind === "variable" && !node.fallback ? (node.path ?? []) : [];
  return (
    keys.length > 0 && /(^|\.)delta\.text$/.test([whole && dottedName(whole), ...keys].join("."))
  );
}

const readsIn = ({ body }: Module): Holder[] => body.nodes?.filter(isRead) ?? [];

/** Some place that gets the text asks whether it is there. */
const isTested = (read: Holder): boolean =>
  placesOf(read).whole.some(({ parent }) => {
    const hasFallback = parent?.kind === "binary" && parent.operator !== "+";
    return hasFallback || /^(if|not|conditional)$/.test(parent?.kind ?? "");
  });

/** A function that streams, and reads no delta itself, hands its events to any other that does. */
export function deltaReads(request: Request, run: Run): BlindRead[] {
  const call = request.send?.call;
  if (!call) return [];
  const sender = scopeAround(call);
  const own = readsIn(moduleOf(call)).filter((read) => isWithin(read, sender));
  const code = textOf(sender);
  const handsOn = wrapped(call).parent?.kind === "return" || (!own.length && /stream/i.test(code));
  if (asksForKind(sender) && (own.length || /delta/i.test(code))) return [];
  const home = moduleOf(call);
  const isLinked = (other: Module): boolean =>
    other === home ||
    modulesImportedBy(other).includes(home) ||
    modulesImportedBy(home).includes(other);
  const reads = handsOn
    ? modulesFor(request, { words }, run).filter(isLinked).flatMap(readsIn)
    : own;
  return [...groupBy(reads, scopeAround)].flatMap(([scope, some]) => {
    const isJoined = moduleOf(scope).language.name === "javascript" && !some.some(isTested);
    const fails = (throwsWithoutText(scope) || isJoined) && !asksForKind(scope);
    return fails ? some.map((node) => ({ node, of: "delta" as const })) : [];
  });
}
