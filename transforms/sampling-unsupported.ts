// https://platform.claude.com/docs/en/build-with-claude/thinking

import { unwrap } from "../src/languages/core/tree.js";
import type { Model } from "../src/models/catalogue.js";
import { isWritten, written } from "../src/scanner/requests.js";
import { providerOf } from "../src/analysis/backward/trace.js";
import { claudeUses, fixedAt, modelsThat } from "../src/scanner/certainty.js";
import { isEditable } from "../src/rewrite/ownership.js";
import { SAMPLING_KEYS, rejectsSampling } from "../src/rewrite/sampling-values.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { doing } from "../src/util/wording.js";

export const samplingUnsupported: Rule = {
  name: "sampling-unsupported",
  severity: "error",
  summary: "temperature, top_p or top_k has a value that the model rejects",
  fix: "removes a literal",
  check(site) {
    // The rewrite has taken them out already.
    if (site.verdict?.edits.length) return [];
    const thinks = site.site.setting.type !== "disabled";
    return claudeUses(site).flatMap((use) =>
      SAMPLING_KEYS.flatMap((key) =>
        use.request.dialect.sampling[key].flatMap((path): Problem[] => {
          const { request } = use;
          const found = fixedAt(request, path);
          const amount = found?.value;
          if (!found || typeof amount !== "number") return [];
          const rejects = (model: Model): boolean =>
            (thinks || model.sampling === "non-default-rejected") &&
            rejectsSampling(model, key, amount);
          const rejecting = modelsThat(use, rejects);
          if (!rejecting.length) return [];

          const provider = providerOf(found.source);
          const hidesAnother = written(request, path, true).filter(isWritten).length > 1;
          const literal = provider && unwrap(provider.value).kind === "literal" && !hidesAnother;
          const safe =
            literal &&
            site.uses.every(
              (one) =>
                !one.models.open && modelsThat(one, rejects).length === one.models.members.length,
            ) &&
            isEditable(provider, site);
          const message = `${doing(rejecting, "rejects")} ${key} ${amount}${thinks ? " beside thinking" : ""} with HTTP 400. Leave it out.`;
          return [{ message, edits: safe ? [{ kind: "remove", node: provider }] : undefined }];
        }),
      ),
    );
  },
};
