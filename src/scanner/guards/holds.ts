import { explore, valueAt } from "../../analysis/evaluate/run/index.js";
import { withFreshFuel } from "../../analysis/fuel.js";
import type { Expression } from "../../languages/core/forms.js";
import type { Catalogue } from "../../models/catalogue.js";
import { memo, memoByText } from "../../util/memo.js";
import { A_GLANCE, Subjects } from "./subjects.js";

const outcomesOf = memo((catalogue: Catalogue) =>
  memo((test: Expression) => {
    const subjects = new Subjects(catalogue);
    return memoByText((id) => outcomeOf(test, id, subjects));
  }),
);

/** How a test of the model comes out for an id, if the id alone decides it. It is no proof. */
export function holdsFor(test: Expression, id: string, catalogue: Catalogue): boolean | undefined {
  return outcomesOf(catalogue)(test)(id);
}

function outcomeOf(test: Expression, id: string, subjects: Subjects): boolean | undefined {
  const outcomes = new Set<boolean>();
  const isWhole = withFreshFuel(
    () =>
      subjects.read(test).model &&
      explore(
        test,
        subjects.supposing(id),
        A_GLANCE,
        (path) => outcomes.add(path.holds(valueAt(test, path))).size > 1,
      ),
  );
  return isWhole && outcomes.size === 1 ? outcomes.has(true) : undefined;
}
