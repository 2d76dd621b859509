// https://platform.claude.com/docs/en/build-with-claude/thinking

import { textOf } from "../src/analysis/names/program.js";
import { forcedToolIn } from "../src/dialects/typed.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { snippet } from "../src/engine/snippet.js";
import type { Expression, Node } from "../src/languages/core/forms.js";
import { enclosing, isWithin } from "../src/languages/core/tree.js";
import type { Model } from "../src/models/catalogue.js";
import { oldPinAt } from "../src/scanner/pins.js";
import type { Plan } from "../src/rewrite/plan.js";
import { modelsThat, rejectionsOnEachPath } from "../src/rewrite/sent.js";
import { type Member, modelsOf } from "../src/scanner/models/models.js";
import { type Case, caseAt, casesOf } from "../src/scanner/requests/cases.js";
import { FORCED_TOOLS } from "../src/scanner/requests/forcing.js";
import type { Request } from "../src/scanner/requests/request.js";
import { unseenAround } from "../src/scanner/requests/unseen.js";
import { constantsAt, keyNodeOf, valuesAt } from "../src/scanner/requests/values.js";
import type { Run } from "../src/scanner/run.js";
import { rejecting } from "../src/util/wording.js";

/** LiteLLM takes OpenAI's words. */
const FORCING = new Set<unknown>(["any", "tool", "required", "function"]);

/** The method of a framework that forces a tool by itself, unless it is told otherwise. */
function forcedByLibrary(request: Request, unless: RegExp): Case[] {
  const { send } = request;
  const calls = [send?.call, send?.model && enclosing(send.model, "call")];
  if (!send || calls.some((call) => call && unless.test(textOf(call)))) return [];
  const node = send.node.kind === "access" ? send.node.key : send.node;
  return [caseAt(node, request)];
}

/** Whether the project pins a release of the library that is older than one of the models. */
function predatesModel(request: Request, run: Run): boolean {
  const { before = [] } = request.dialect.forcesToolForSchema ?? {};
  const isOldFor = ({ id }: Member): boolean => {
    const [, library] = before.find(([ids]) => ids.test(id)) ?? [];
    return !!oldPinAt(request.root, library);
  };
  return before.length > 0 && modelsOf(request, run).members.some(isOldFor);
}

/** Whether one of the models rejects a forced tool, and no release of the library knows that. */
function outrunsLibrary(request: Request, run: Run): boolean {
  const { freesToolChoiceFor: known } = request.dialect;
  const isNews = ({ id, model }: Member): boolean =>
    model?.forcedToolChoice === "rejected" && !known?.test(id);
  return !!known && modelsOf(request, run).members.some(isNews);
}

function forcedForSchema(request: Request): Case[] {
  const { dialect, send } = request;
  const isAsked = !!send?.call && !!dialect.forcesToolForSchema?.asked.test(textOf(send.call));
  return isAsked ? forcedByLibrary(request, /structuredOutputMode/) : [];
}

function forcedTools(request: Request, mayBeOld: boolean): Case[] {
  const { toolChoiceUnlessKnown, forcesToolUnless } = request.dialect;
  // The installed release may be older than the model that a request moves to.
  const toolChoice = request.dialect.toolChoice ?? (mayBeOld ? toolChoiceUnlessKnown : undefined);
  if (forcesToolUnless) return forcedByLibrary(request, forcesToolUnless);
  const isForcing = ({ source }: Case): boolean =>
    !!constantsAt(source)?.some((one) => FORCING.has(one));
  return (toolChoice ? casesOf(request, toolChoice) : []).flatMap((choice) => {
    const built = [choice.source, ...valuesAt(choice.source)].some(({ node }) =>
      forcedToolIn(node as Expression),
    );
    if (built || isForcing(choice)) return [choice];
    const typed = casesOf(choice.request, [...(toolChoice ?? []), "type"]).filter(isForcing);
    return typed.map((one) => ({ ...one, source: choice.source }));
  });
}

function freeChoice({ dialect, root }: Request): string {
  const path = dialect.toolChoice ?? dialect.toolChoiceUnlessKnown;
  const key = dialect.typed ? "tool_choice" : (path?.at(-1) ?? "tool_choice");
  const isConverse = dialect.adapter === "converse";
  const isOwnApi =
    dialect.typed || ["sdk", "body", "invoke-model", undefined].includes(dialect.adapter);
  return snippet({ [key]: isConverse ? { auto: {} } : isOwnApi ? { type: "auto" } : "auto" }, root);
}

function helpFor(request: Request, key: Node): string {
  const { dialect, send } = request;
  if (dialect.forcesToolUnless)
    return "This method forces a tool for its schema. Bind the schema as a tool that the model may choose, or use the method for JSON schemas.";
  return dialect.forcesToolForSchema && send && isWithin(key, send.node)
    ? 'This release of the provider forces a tool for a schema. Upgrade it, or set its option structuredOutputMode to "outputFormat".'
    : `Ask for the tool in the prompt, or use structured output, and let the model choose:\n${freeChoice(request)}`;
}

function check(request: Request, plan: Plan, find: (request: Request) => Case[]): Problem[] {
  return rejectionsOnEachPath(request, plan, find, {
    always: ({ forcedToolChoice }) => forcedToolChoice === "rejected",
    beside: ({ forcedToolChoice }, mode) =>
      forcedToolChoice === "not-with-manual" && mode === "manual",
  }).map(({ source, known, rejectedBy, severity, isBesideThinking }) => ({
    node: keyNodeOf(source),
    message: `${rejecting(known, "Some models")} a forced tool${isBesideThinking ? " beside a thinking budget" : ""}.`,
    help: helpFor(request, source.node),
    severity,
    rejectedBy,
  }));
}

function checkUnseen(request: Request, plan: Plan): Problem[] {
  const places = unseenAround(request, FORCED_TOOLS, plan.run);
  const rejects = ({ forcedToolChoice }: Model): boolean => forcedToolChoice === "rejected";
  const known = places.length ? modelsThat(request, plan, rejects) : [];
  return (known.length ? places : []).map((node) => ({
    node,
    message: `This may force a tool, and ${rejecting(known, "")} that.`,
    help: "Let the model choose its tool, or use the library's mode for native structured output.",
    severity: "warning",
    rejectedBy: known.map(({ model }) => model.id),
  }));
}

export const forcedToolUnsupported: Rule = {
  name: "forced-tool-unsupported",
  severity: "error",
  summary: "tool_choice forces a tool where the model rejects that",
  fix: undefined,
  checkRequest(request, plan) {
    const isMoved = plan.run.movedIds(request).length > 0;
    const isOld = predatesModel(request, plan.run);
    const mayBeOld = isMoved || isOld || outrunsLibrary(request, plan.run);
    const seen = check(request, plan, (one) => [
      ...forcedTools(one, mayBeOld),
      ...(isOld ? forcedForSchema(one) : []),
    ]);
    return seen.length ? seen : checkUnseen(request, plan);
  },
};
