/** The part of tracing that looks inside records, lists and merges of them. */

import type {
  Call,
  Entry,
  Expression,
  List,
  Member,
  Node,
  RecordForm,
} from "../../languages/core/forms.js";
import { keyOf } from "../../languages/core/tree.js";
import type { Context } from "../context.js";
import { evidentConstants } from "../evaluate/evaluate.js";
import { partsOf } from "../idioms.js";
import { moduleOf } from "../names/program.js";
import { ANY_ITEM, type KeyPath, isSameKey } from "../paths.js";
import { type Query, type Source, ending, follow, passing } from "./trace.js";

/** Whether the sources leave the first key of the path to whatever lies beneath them. */
export function mayLackKey(sources: Source[], path: KeyPath): boolean {
  return typeof path[0] !== "string" || sources.some((source) => lacksKey(source, path));
}

function lacksKey({ state, rest }: Source, path: KeyPath): boolean {
  return state !== "value" && rest.length >= path.length;
}

/** The sources in one layer of a merge, less those that only say that the key is not there. */
export function withKey(sources: Source[], path: KeyPath): Source[] {
  return sources.filter((source) => source.state !== "absent" || !lacksKey(source, path));
}

export function followMerged(parts: Expression[], whole: Node, query: Query): Source[] {
  const found: Source[] = [];
  for (const part of parts.toReversed()) {
    const sources = follow(part, query);
    found.push(...withKey(sources, query.path));
    if (!mayLackKey(sources, query.path) && !query.exhaustive) return found;
  }
  return [...found, ...ending("absent", whole, query)];
}

export function followRecord(record: RecordForm, query: Query): Source[] {
  const [key = ANY_ITEM, ...rest] = query.path;
  if (key === ANY_ITEM) return ending("unknown", record, query);
  const chosen =
    typeof key === "string"
      ? undefined
      : record.members.find((member) => query.context.running.has(member));
  if (chosen?.kind === "entry") return follow(chosen.value, passing(chosen, query, rest));

  const unique = refusesRepeats(record);
  // A keyword that is given twice is an error now, and is what is sent once the other has gone.
  const sole = (member: Member, sources: Source[]): Source[] => {
    const others = record.members.filter((one) => one !== member && query.exhaustive);
    const spread = others.flatMap((one) => (one.kind === "spread" ? follow(one.value, query) : []));
    return [...sources, ...spread.filter(({ state }) => state === "value")];
  };
  const found: Source[] = [];
  for (const member of record.members.toReversed()) {
    if (member.kind === "spread") {
      const sources = follow(member.value, passing(member, query));
      const certain = !mayLackKey(sources, query.path);
      if (certain && unique) return sole(member, sources);
      found.push(...withKey(sources, query.path));
      if (certain && !query.exhaustive) return found;
      continue;
    }
    const written = keyOf(member) ?? computedKey(member, query.context);
    const matches =
      typeof key === "string"
        ? isSameKey(written, key)
        : !key.among || key.among.includes(written ?? "");
    if (written === undefined && typeof key === "string") {
      found.push(...ending("unknown", member, query));
    } else if (matches || written === undefined) {
      const sources = follow(member.value, passing(member, query, rest));
      if (unique && typeof key === "string") return sole(member, sources);
      found.push(...sources);
      if (typeof key === "string" && !query.exhaustive) return found;
    }
  }
  return [...found, ...ending("absent", record, query)];
}

function refusesRepeats(record: RecordForm): boolean {
  if (record.notation !== "arguments" || !moduleOf(record).language.refusesRepeatedKeywords)
    return false;
  return !partsOf(record.parent as Call);
}

function computedKey(entry: Entry, context: Context): string | undefined {
  const [only, ...more] = evidentConstants(entry.key, context) ?? [];
  return only === undefined || more.length ? undefined : String(only);
}

export function followList(list: List, query: Query): Source[] {
  const [key, ...rest] = query.path;
  const indexed = typeof key === "string";
  if (indexed && !/^\d+$/.test(key)) return ending("unknown", list, query);
  const plain = list.items.every(({ kind }) => kind !== "spread");
  const running = list.items.filter((item) => query.context.running.has(item));
  const candidates = running.length ? running : list.items;
  const items = indexed && plain ? list.items.slice(Number(key), Number(key) + 1) : candidates;
  const sources = items.flatMap((item) =>
    item.kind === "spread"
      ? follow(item.value, { ...query, path: [ANY_ITEM, ...rest] })
      : follow(item, { ...query, path: rest }),
  );
  return sources.length ? sources : ending("absent", list, query);
}
