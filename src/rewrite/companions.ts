/** Finds the manual settings that take turns in one request object, and so share its other keys. */

import { groupBy } from "../util/group-by.js";
import { isWithin } from "../languages/core/tree.js";
import type { ScannedSite } from "../scanner/sites/sites.js";

export function companionsAmong(sites: ScannedSite[]): Map<ScannedSite, Set<ScannedSite>> {
  const companions = new Map(sites.map((site) => [site, new Set<ScannedSite>()]));
  const join = (a: ScannedSite, b: ScannedSite): void => {
    if (a === b) return;
    companions.get(a)?.add(b);
    companions.get(b)?.add(a);
  };
  const uses = sites.flatMap((site) => site.requests.map((request) => ({ site, ...request })));
  const [bySlot, byRoot] = [groupBy(uses, ({ slot }) => slot), groupBy(uses, ({ root }) => root)];
  for (const { site, slot, root } of uses) {
    const overwriting = site.flow.overwrites.flatMap(({ node }) => bySlot.get(node) ?? []);
    for (const other of overwriting) if (other.slot !== slot) join(site, other.site);
    for (const other of byRoot.get(root) ?? [])
      if (other.slot !== slot && slot.kind === "entry" && isWithin(other.slot, slot.parent ?? slot))
        join(site, other.site);
  }
  return companions;
}
