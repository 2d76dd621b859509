// https://platform.claude.com/docs/en/about-claude/model-deprecations

import { originsOf } from "../src/analysis/names/origin.js";
import { moduleOf } from "../src/analysis/names/program.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import type { Model } from "../src/models/catalogue.js";
import { isApiId } from "../src/models/platform.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { type Request, isWritten, modelSources } from "../src/scanner/requests/request.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";
import { listed } from "../src/util/wording.js";

function fate({ status, retiredOn, retiresOn, deprecatedOn }: Model): string {
  if (status === "retired") return `was retired${retiredOn ? ` on ${retiredOn}` : ""}`;
  if (retiresOn) return `retires on ${retiresOn}`;
  return `was deprecated${deprecatedOn ? ` on ${deprecatedOn}` : ""} and will be retired`;
}

/** The clouds keep their own dates, also for ids that are spelt as the API's are. */
function goesToAnthropic({ send }: Request): boolean {
  if (!send) return false;
  const isCloud = ({ name }: { name: string }): boolean => /bedrock|vertex|foundry/i.test(name);
  return (
    !originsOf(send.node).some(isCloud) &&
    !/Anthropic(Vertex|Foundry)/.test(moduleOf(send.node).text)
  );
}

export const retiredModel: Rule = {
  name: "retired-model",
  severity: "note",
  summary: "The model is retired, or soon will be",
  fix: "with --target-model",
  checkRequest(request, { run }): Problem[] {
    const leaving = claudeMembers(modelsOf(request, run).members).filter(
      ({ model, implied, source }) =>
        model.status !== "active" && !implied && (source || !request.send || request.send.model),
    );
    const isRefused = ({ id, model }: (typeof leaving)[number]): boolean =>
      model.status === "retired" && isApiId(id) && goesToAnthropic(request);
    const member = leaving.find(isRefused) ?? leaving[0];
    if (!member) return [];
    const source = modelSources(request).find(isWritten);
    const others = leaving.filter(({ model }) => model !== member.model).map(({ id }) => id);
    return [
      {
        node: source ? keyNodeOf(source) : request.root,
        message: `${member.id} ${fate(member.model)}.`,
        help: `Move to a current model${others.length ? `, and from ${listed(others)} too` : ""}.`,
        severity: isRefused(member) ? "error" : undefined,
        model: member.id,
      },
    ];
  },
};
