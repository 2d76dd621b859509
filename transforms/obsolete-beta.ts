// https://platform.claude.com/docs/en/build-with-claude/extended-thinking

import type { Rule } from "../src/engine/rule.js";
import { obsoleteBetas } from "../src/rewrite/in-place/betas.js";
import { mayEdit } from "../src/rewrite/in-place/proof.js";
import { modelsThat, staysManual } from "../src/rewrite/sent.js";
import { mayTakeAdaptive, modelsOf } from "../src/scanner/models/models.js";
import { thinkingCases } from "../src/scanner/requests/cases.js";
import type { Request } from "../src/scanner/requests/request.js";
import { isManual } from "../src/scanner/sites/settings.js";
import { listed } from "../src/util/wording.js";

export const obsoleteBeta: Rule = {
  name: "obsolete-beta",
  severity: "warning",
  summary: "A beta header is left that only adaptive requests use",
  fix: "removes it",
  checkRequest(request, plan) {
    const mayNeedIt = (one: Request): boolean =>
      thinkingCases(one).some((thinking) => staysManual(thinking, plan)) ||
      !modelsOf(one, plan.run).members.every(mayTakeAdaptive);
    const mustThink = (): boolean =>
      modelsThat(request, plan, ({ disabled }) => disabled === "rejected").length > 0;
    const thinks = thinkingCases(request).some(
      ({ setting }) => setting && (setting.type === "adaptive" || isManual(setting) || mustThink()),
    );
    if (!thinks || request.dialect.unconfirmed || mayNeedIt(request)) return [];
    return obsoleteBetas(request, { requests: plan.requests, staysManual: mayNeedIt }).map(
      ({ names, node, edits }) => ({
        node,
        message: `Adaptive thinking needs no ${listed(names, "or")} beta.`,
        help: "Leave it out: the API ignores it, and some platforms reject it.",
        edits: mayEdit(request, plan.run) ? edits : undefined,
      }),
    );
  },
};
