/** The methods of lists, sets and maps. Names are in lower case, without underscores or a last `?`. */

import {
  type Callable,
  type Host,
  Results,
  Table,
  UNKNOWN,
  type Value,
  isConstant,
  itemsIn,
} from "../values.js";
import { merged, order } from "./operators.js";
import { slice } from "./strings.js";

/** Methods that change the list or the map that they are called on. */
export const MUTATING = /^(push|append|add|extend|addall|put|set|update|pop|shift)$/i;

const COPYING =
  /^(stream|tolist|toarray|toset|tohashset|tofrozenset|toa|values|copy|dup|uniq|distinct|collect|freeze)$/;

function withCallback(items: Value[], name: string, callback: Callable, host: Host): Value {
  const passes = (item: Value): boolean => host.holds(callback([item]));
  if (/^(some|any|anymatch|exists|containsfunc)$/.test(name)) return items.some(passes);
  if (/^(every|all|allmatch)$/.test(name)) return items.every(passes);
  if (/^(none|nonematch)$/.test(name)) return !items.some(passes);
  if (/^(find|detect|first|firstordefault)$/.test(name)) return items.find(passes);
  if (/^(findindex|indexfunc)$/.test(name)) return items.findIndex(passes);
  // `select` filters in Ruby, whose `each` it stands beside, and maps in C#.
  const filters = name === "select" && host.semantics.falsy === "nothing";
  if (filters || /^(filter|where)$/.test(name)) return items.filter(passes);
  if (name === "reject") return items.filter((item) => !passes(item));
  if (!/^(map|select|each|foreach|flatmap)$/.test(name)) return UNKNOWN;
  const results = items.map((item) => callback([item]));
  return name === "flatmap" ? results.flat() : results;
}

function change(items: Value[], name: string, args: Value[]): Value {
  if (name === "shift" || (name === "pop" && args[0] === 0)) return items.shift();
  if (name === "pop") return items.pop();
  return items.push(...(/extend|all/.test(name) ? args.flat() : args));
}

export function listMethod(items: Value[], name: string, args: Value[], host: Host): Value {
  const [first, second] = args;
  if (typeof first === "function") return withCallback(items, name, first, host);
  if (COPYING.test(name)) return [...items];
  if (MUTATING.test(name)) return change(items, name, args);
  if (/^(includes?|has|contains|member)$/.test(name))
    return items.some((item) => host.equal(first, item));
  if (name === "indexof") return items.findIndex((item) => host.equal(first, item));
  if (/^(length|size|len|count)$/.test(name) && !args.length) return items.length;
  if (/^(is)?empty$/.test(name)) return !items.length;
  if (/^(first|findfirst|firstordefault)$/.test(name))
    return typeof first === "number" ? items.slice(0, first) : items[0];
  if (name === "last" && !args.length) return items.at(-1);
  if (/^(at|get)$/.test(name) && typeof first === "number") return items.at(first);
  if (name === "slice") return slice(items, first, second, host.semantics.slicesByLength);
  if (/^(concat|union)$/.test(name)) return [...items, ...args.flat()];
  if (/^(flat|flatten)$/.test(name)) return items.flat();
  if (name === "compareto") return order(items, first) ?? UNKNOWN;
  return name === "join" && typeof first === "string" && items.every(isConstant)
    ? items.join(first)
    : UNKNOWN;
}

/** Records have keys that are texts, so a list such as `(4, 6)` is spelt as one. */
export function keyFor(key: Value): string | undefined {
  const parts: Value[] = Array.isArray(key) ? key : [key];
  return parts.every(isConstant) ? parts.join() : undefined;
}

function withKey(table: Table, name: string, key: string, second: Value): Value {
  const has = table.entries.has(key);
  if (/^(put|set|add)$/.test(name)) return table.set(key, second);
  if (!has && table.more) return UNKNOWN;
  if (/^(has|containskey|haskey|key|includes?|hasownproperty)$/.test(name)) return has;
  if (name === "trygetvalue") return new Results([has, table.get(key)]);
  const reads = /^(get|fetch|pop|getordefault|getvalueordefault)$/.test(name);
  if (!reads) return UNKNOWN;
  return has ? table.get(key) : second;
}

export function tableMethod(table: Table, name: string, args: Value[], host: Host): Value {
  const [first, second] = args;
  if (first instanceof Table && /^(merge|update)$/.test(name)) {
    const whole = merged([table, first]);
    return name === "merge" ? whole : Object.assign(table, whole);
  }
  if (/^(copy|dup|freeze)$/.test(name)) return merged([table]);
  const key = args.length ? keyFor(first) : undefined;
  if (key !== undefined) return withKey(table, name, key, second);
  if (table.more) return UNKNOWN;
  if (/^(keys|keyset)$/.test(name)) return [...table.entries.keys()];
  if (name === "values") return table.pairs().map(([, value]) => value);
  if (/^(items|entries|entryset)$/.test(name)) return table.pairs();
  return MUTATING.test(name)
    ? UNKNOWN
    : listMethod(itemsIn(table, host.semantics) ?? [], name, args, host);
}
