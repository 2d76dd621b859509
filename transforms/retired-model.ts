// https://platform.claude.com/docs/en/about-claude/model-deprecations

import { originsOf } from "../src/analysis/names/origin.js";
import { moduleOf } from "../src/analysis/names/program.js";
import { CLOUD_NAME } from "../src/dialects/messages.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { fate } from "../src/models/names.js";
import { isApiId } from "../src/models/platform.js";
import { successorOf } from "../src/models/target.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { type Request, isWritten, modelSources } from "../src/scanner/requests/request.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";
import type { Send } from "../src/scanner/sends/send.js";

/** The clouds keep their own dates, also for ids that are spelt as the API's are. */
function goesToCloud({ node, dialects: [{ cloud }] }: Send): boolean {
  return (
    originsOf(node).some(({ name }) => CLOUD_NAME.test(name)) || !!cloud?.test(moduleOf(node).text)
  );
}

function goesToAnthropic({ send }: Request): boolean {
  if (!send) return false;
  // A shared list of models can bring the id to another vendor's body or client.
  const [{ adapter, unconfirmed }] = send.dialects;
  if ((adapter === "body" || unconfirmed) && !/anthropic/i.test(moduleOf(send.node).text))
    return false;
  return !goesToCloud(send);
}

export const retiredModel: Rule = {
  name: "retired-model",
  severity: "note",
  summary: "The model is retired, or soon will be",
  fix: "with --target-model",
  checkRequest(request, { run }): Problem[] {
    const leaving = claudeMembers(modelsOf(request, run).members).filter(
      ({ model, implied, source, file }) =>
        model.status !== "active" &&
        !implied &&
        (source || file || !request.send || request.send.model),
    );
    const isRefused = ({ id, model }: (typeof leaving)[number]): boolean =>
      model.status === "retired" && isApiId(id) && goesToAnthropic(request);
    const member = leaving.find(isRefused) ?? leaving[0];
    if (!member) return [];
    const source = modelSources(request).find(isWritten);
    const { catalogue } = run.policy;
    const next = successorOf(member.id, catalogue);
    const file = member.file && run.project.displayPath(member.file);
    const named = member.source ? run.locate(member.source.node) : file;
    const key = source ? keyNodeOf(source) : request.root;
    const help = [
      (!isApiId(member.id) || (request.send && goesToCloud(request.send))) &&
        "That is the date for Anthropic's own API; a cloud sets its own.",
      `Move to a current model${next ? `, such as ${next}` : ""}.`,
      named && named !== run.locate(key) && `The id is written ${file ? "in" : "at"} ${named}.`,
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
