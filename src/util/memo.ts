interface Cache<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function cached<Key, Value>(
  cache: Cache<Key, Value>,
  compute: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** Caches a function of one object for as long as that object lives. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return cached(new WeakMap<Key, Value>(), compute);
}

/** Caches a function of one string for as long as the function lives. */
export function memoByText<Value>(compute: (key: string) => Value): (key: string) => Value {
  return cached(new Map<string, Value>(), compute);
}
