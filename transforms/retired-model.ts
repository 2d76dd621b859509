// https://platform.claude.com/docs/en/about-claude/model-deprecations

import type { Model } from "../src/models/catalogue.js";
import { claudeMembers, membersOf } from "../src/rewrite/models.js";
import type { Rule } from "../src/engine/rule.js";

function fate({ status, retiredOn, retiresOn, deprecatedOn }: Model): string {
  if (status === "retired")
    return `was retired${retiredOn ? ` on ${retiredOn}` : ""}, so Anthropic's API refuses it`;
  if (retiresOn) return `retires on ${retiresOn}, after which Anthropic's API refuses it`;
  return `was deprecated${deprecatedOn ? ` on ${deprecatedOn}` : ""} and will be retired`;
}

export const retiredModel: Rule = {
  name: "retired-model",
  severity: "note",
  summary: "The model is deprecated or retired",
  fix: "with --target-model",
  check({ uses }) {
    const members = claudeMembers(membersOf(uses)).filter(
      ({ model, implied }) => model.status !== "active" && !implied,
    );
    return [...new Map(members.map((member) => [member.model, member])).values()].map(
      ({ id, model }) => ({
        message: `${id} ${fate(model)}. Move to a current model, for example with --target-model latest.`,
      }),
    );
  },
};
