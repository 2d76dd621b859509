import { groupBy } from "../src/util/group-by.js";
import type { Edit } from "../src/languages/core/edits.js";
import type { Entry } from "../src/languages/core/forms.js";
import { keyOf } from "../src/languages/core/tree.js";
import { entryOf } from "../src/scanner/sites/settings.js";
import { settledUses } from "../src/scanner/certainty.js";
import { type Use, attempt } from "../src/rewrite/assessment.js";
import { attach, effortKeys } from "../src/rewrite/attachment.js";
import { claudeMembers, mayTakeAdaptive, membersOf } from "../src/rewrite/models.js";
import { isNonEmpty } from "../src/util/non-empty.js";
import { moveEffortOut } from "../src/rewrite/rewrite.js";
import type { Rule, Run } from "../src/engine/rule.js";
import { listed, namesOf } from "../src/util/wording.js";

function fix(uses: Use[], strays: Entry[], run: Run): Edit[] | undefined {
  if (!membersOf(uses).every(mayTakeAdaptive)) return undefined;
  const slots = [...groupBy(uses, ({ request }) => request.slot).values()].filter(isNonEmpty);
  const requests = uses.map(({ request }) => request);
  return attempt(() =>
    slots.flatMap((own) =>
      moveEffortOut(attach(own[0].request.slot, own, false, run), strays, requests),
    ),
  );
}

export const malformedThinking: Rule = {
  name: "malformed-thinking",
  severity: "error",
  summary: "An adaptive setting still holds a budget, or holds the effort",
  fix: "moves it to the effort",
  check(site, run) {
    const { type, record } = site.site.setting;
    const strays = ["effort", "budget_tokens"].flatMap((key) => entryOf(record, key) ?? []);
    const uses = settledUses(site).filter(
      ({ models }) => models.open || claudeMembers(models.members).length,
    );
    const [use] = uses;
    if (type !== "adaptive" || !strays.length || !use) return [];

    const models = namesOf(claudeMembers(membersOf(uses)));
    const keys = listed(strays.map((stray) => keyOf(stray) ?? ""));
    const message = `An adaptive setting has no ${keys}, so ${models} will not get this request as meant: the API answers HTTP 400. Write ${effortKeys(use.request.dialect).join(".")} instead.`;
    return [{ message, edits: fix(uses, strays, run) }];
  },
};
