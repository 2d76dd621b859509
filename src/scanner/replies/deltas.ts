/** Finds code that takes every delta of a stream for text. */

import { trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { dottedName } from "../../analysis/idioms.js";
import { modulesImportedBy } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { scopeAround } from "../../analysis/places.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { isWithin, keyOf, wrapped } from "../../languages/core/tree.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { groupBy } from "../../util/group-by.js";
import { memo } from "../../util/memo.js";
import type { Request } from "../requests/request.js";
import { modulesFor } from "../requests/unseen.js";
import type { Run } from "../run.js";
import type { BlindRead } from "./every-block.js";
import { type Holder, placesOf } from "./places.js";
import { throwsWithoutText } from "./thinking-block.js";

const words = /delta\W{1,4}(\w+\(")?text\b|\bdeltas\b|\btext \} = [\w.?!]*delta/;

const ASKS =
  /text_?delta|(delta|block)\W{1,3}(type|thinking)|hasattr|isinstance|["']text["'] (not )?in\b|\btry\b|\.has\("text|TryGetProperty\("text/i;

/** A cast asks nothing. */
const asksForKind = (code: Node): boolean => ASKS.test(textOf(code).replaceAll(/\bas [\w.]+/g, ""));

const IN_JSON_TREE = /\("delta"\)\s*\.(get|GetProperty|getString)\("text"\)$/;

/** By its key, by that of what its variable was given, or by the name of what its loop goes through. */
function isDelta(object: Expression): boolean {
  if (/(^|\.)delta$/.test(dottedName(object))) return true;
  if (object.kind !== "name") return false;
  const visited = new RegExp(String.raw`\b${escapePattern(object.name)} (in|of) [\w.]*deltas\b`);
  return (
    visited.test(textOf(scopeAround(object))) ||
    trace(object, [], NEARBY).some(({ rest }) => rest.at(-1) === "delta")
  );
}

/** Some of Java's and .NET's trees throw at once, and the others at the next step. */
function throwsAt(read: Holder): boolean {
  const { language, text } = moduleOf(read);
  const isFollowed = /^!?\./.test(text.slice(read.end, read.end + 2));
  return (
    !!language.fieldsInScope &&
    (isFollowed || /(GetProperty|getString)\("text"\)$/.test(textOf(read)))
  );
}

function isRead(node: Node): node is Holder {
  if (node.kind === "call") return IN_JSON_TREE.test(textOf(node));
  if (node.kind === "access") return keyOf(node) === "text" && isDelta(node.object);
  const whole = node.parent?.kind === "declaration" ? node.parent.value : undefined;
  const keys = node.kind === "variable" && !node.fallback ? (node.path ?? []) : [];
  return (
    keys.length > 0 && /(^|\.)delta\.text$/.test([whole && dottedName(whole), ...keys].join("."))
  );
}

const readsIn = memo(
  ({ body, text }: Module): Holder[] =>
    (text.includes("delta") && body.nodes?.filter(isRead)) || [],
);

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
    const fails =
      (throwsWithoutText(scope) || isJoined || some.some(throwsAt)) && !asksForKind(scope);
    return fails ? some.map((node) => ({ node, of: "delta" as const })) : [];
  });
}
