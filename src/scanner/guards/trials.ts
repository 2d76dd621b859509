import { refuel, unlessTangled } from "../../analysis/fuel.js";
import type { Catalogue } from "../../models/catalogue.js";
import { groupBy } from "../../util/group-by.js";
import { memo } from "../../util/memo.js";
import type { ScannedSite } from "../sites/sites.js";
import { Subjects } from "./subjects.js";
import { Trial } from "./trial.js";
import { waysOf } from "./ways.js";

/** A trial for each of the site's ways that may come out differently. */
export const trialsOf = memo((catalogue: Catalogue) =>
  memo((site: ScannedSite): Trial[] => {
    const subjects = new Subjects(catalogue);
    refuel();
    const distinct = (): Trial[] => {
      const trials = waysOf(site).map((way) => new Trial(way, subjects));
      return [...groupBy(trials, ({ signature }) => signature).values()].map(([first]) => first);
    };
    return unlessTangled(distinct) ?? [];
  }),
);
