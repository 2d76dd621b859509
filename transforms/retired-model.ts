// https://platform.claude.com/docs/en/about-claude/model-deprecations

import { originsOf } from "../src/analysis/names/origin.js";
import { moduleOf } from "../src/analysis/names/program.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { fate } from "../src/models/names.js";
import { isApiId } from "../src/models/platform.js";
import { successorOf } from "../src/models/target.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { type Request, isWritten, modelSources } from "../src/scanner/requests/request.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";

/** The clouds keep their own dates, also for ids that are spelt as the API's are. */
function goesToAnthropic({ send }: Request): boolean {
  if (!send) return false;
  // A shared list of models can bring the id to another vendor's body.
  if (send.dialects[0].adapter === "body" && !/anthropic/i.test(moduleOf(send.node).text))
    return false;
  const isCloud = ({ name }: { name: string }): boolean => /bedrock|vertex|foundry/i.test(name);
  return (
    !originsOf(send.node).some(isCloud) &&
    !/Anthropic(Vertex|Foundry)|(Vertex|Foundry|GoogleCloud)Backend/.test(moduleOf(send.node).text)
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
    const { catalogue } = run.policy;
    const next = successorOf(member.id, catalogue);
    const named = member.source && run.locate(member.source.node);
    const key = source ? keyNodeOf(source) : request.root;
    const help = [
      !isApiId(member.id) && "That is the date for Anthropic's own API; a cloud sets its own.",
      `Move to a current model${next ? `, such as ${next}` : ""}.`,
      named && named !== run.locate(key) && `The id is written at ${named}.`,
    ];
    return [
      {
        node: key,
        message: `${member.id} ${fate(member.model)}.`,
        help: help.filter(Boolean).join(" "),
        severity: isRefused(member) ? "error" : undefined,
        retiring: [...new Set([member, ...leaving].map(({ id }) => id))],
      },
    ];
  },
};
