export const isSameList = <Item>(a: Item[], b: Item[]): boolean =>
  a.length === b.length && a.every((item, at) => item === b[at]);
