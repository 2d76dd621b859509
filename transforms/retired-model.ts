// https://platform.claude.com/docs/en/about-claude/model-deprecations

import type { Source } from "../src/analysis/backward/trace.js";
import { originsOf } from "../src/analysis/names/origin.js";
import { moduleOf } from "../src/analysis/names/program.js";
import { inSameFunction } from "../src/analysis/places.js";
import { CLOUD_NAME } from "../src/dialects/messages.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { enclosing } from "../src/languages/core/tree.js";
import { fate } from "../src/models/names.js";
import { isApiId } from "../src/models/platform.js";
import { successorOf } from "../src/models/target.js";
import { claudeMembers, modelsOf } from "../src/scanner/models/models.js";
import { isWritten, modelSources } from "../src/scanner/requests/request.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";
import { isClaudesPlace } from "../src/scanner/sends/clues.js";
import type { Send } from "../src/scanner/sends/send.js";

/** The clouds keep their own dates, also for ids that are spelt as the API's are. */
function goesToCloud({ node, dialects: [{ cloud }] }: Send): boolean {
  return (
    originsOf(node).some(({ name }) => CLOUD_NAME.test(name)) || !!cloud?.test(moduleOf(node).text)
  );
}

/** A shared choice of models can bring the id to another vendor's body or client. */
function mayBeAnothers({ node, call, dialects: [{ adapter, unconfirmed }] }: Send): boolean {
  if (adapter === "body") return !isClaudesPlace(node, call);
  return !!unconfirmed && !moduleOf(node).text.includes("api.anthropic.com");
}

const isBeside = (source: Source | undefined, { node }: Send): boolean =>
  !!source && (!enclosing(source.node, "function") || inSameFunction(source.node, node));

export const retiredModel: Rule = {
  name: "retired-model",
  severity: "note",
  summary: "The model is retired, or soon will be",
  fix: "with --target-model",
  checkRequest(request, { run }): Problem[] {
    const { send } = request;
    const { members, open } = modelsOf(request, run);
    const leaving = claudeMembers(members).filter(
      ({ id, model, implied, source, file }) =>
        model.status !== "active" &&
        !implied &&
        (source || file || !send || send.model) &&
        !(open && send && isApiId(id) && mayBeAnothers(send) && !isBeside(source, send)),
    );
    const isRefused = ({ id, model }: (typeof leaving)[number]): boolean =>
      model.status === "retired" &&
      isApiId(id) &&
      !!send &&
      !goesToCloud(send) &&
      !mayBeAnothers(send);
    const member = leaving.find(isRefused) ?? leaving[0];
    if (!member) return [];
    const source = modelSources(request).find(isWritten);
    const { catalogue } = run.policy;
    const next = successorOf(member.id, catalogue);
    const file = member.file && run.project.displayPath(member.file);
    const named = member.source ? run.locate(member.source.node) : file;
    const key = source ? keyNodeOf(source) : request.root;
    const help = [
      (!isApiId(member.id) || (send && goesToCloud(send))) &&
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
