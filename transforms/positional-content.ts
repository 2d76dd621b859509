// https://platform.claude.com/docs/en/build-with-claude/thinking

import { type Problem, type Rule, presumed } from "../src/engine/rule.js";
import type { Model } from "../src/models/catalogue.js";
import type { Plan } from "../src/rewrite/plan.js";
import { fixOfRead } from "../src/rewrite/replies/fix.js";
import {
  readMessageText,
  takeTextDeltas,
  visitTextOnly,
} from "../src/rewrite/replies/text-only.js";
import { currentModels, modeOf, modelsThat } from "../src/rewrite/sent.js";
import { membersOf, modelsOf, takesAdaptive } from "../src/scanner/models/models.js";
import { deltaReads } from "../src/scanner/replies/deltas.js";
import { type BlindRead, blindReads } from "../src/scanner/replies/every-block.js";
import { bindsTools, contentReads } from "../src/scanner/replies/langchain.js";
import { positionalReads } from "../src/scanner/replies/positional.js";
import {
  COUNTS_ON_THINKING,
  COUNTS_ON_TEXT,
  unclaimedReads,
} from "../src/scanner/replies/unclaimed.js";
import { type ThinkingCase, thinkingCases } from "../src/scanner/requests/cases.js";
import { type Request, requestOf } from "../src/scanner/requests/request.js";
import { isLost, presumedSends } from "../src/scanner/sites/lost.js";
import { isManual } from "../src/scanner/sites/settings.js";

function blindProblem({ node, of, filterable }: BlindRead): Problem {
  if (of === "history") {
    const message = "This keeps the reply in a type that has no fields for a thinking block.";
    return { node, message, help: "Send each block back whole, or leave the thinking blocks out." };
  }
  if (of === "kind") {
    const message = "This fails on a block of another type, such as thinking.";
    return { node, message, help: "Pass over thinking and redacted_thinking blocks." };
  }
  return {
    node,
    message: `This takes every ${of} for text, and a thinking ${of} has none.`,
    help: `Take only those of type "${of === "block" ? "text" : "text_delta"}".`,
    edits: of === "delta" ? takeTextDeltas(node) : filterable && visitTextOnly(filterable),
  };
}

/** A move that starts the thinking must keep what is only shown or stored a string too. */
function contentProblems(request: Request, { run }: Plan): Problem[] {
  const { send, dialect } = request;
  if (!send?.call || dialect.adapter !== "langchain") return [];
  const wasString =
    run.movedIds(request).length > 0 &&
    !thinkingCases(request).some(({ setting }) => setting && isManual(setting)) &&
    !bindsTools(send.call);
  return contentReads(send.call)
    .filter(({ needsString }) => needsString || wasString)
    .map((read) => ({
      node: read.node,
      message: "This takes the reply's content for a string, and with thinking it is a list.",
      help: "Read the message's text instead.",
      edits: readMessageText(read),
    }));
}

const byPosition = (index: number): Pick<Problem, "message" | "help"> => ({
  message: `Block ${index < 0 ? `${-index} from the end` : index} of the reply may not be the block that this expects.`,
  help: 'A reply may or may not start with a thinking block. Pick blocks by their type, such as the first of type "text".',
});

const NEEDS_THINKING = {
  message: "This fails on a reply that has no thinking block.",
  help: "Adaptive thinking may skip it. Allow for a reply that is text alone.",
};

export const positionalContent: Rule = {
  name: "positional-content",
  severity: "warning",
  summary: "A reply's blocks are taken by position, though it may or may not start with thinking",
  fix: "reads the first text block",
  comesLast: true,
  // A send whose request is out of view has a reply all the same.
  checkSite({ site, verdict }, { run }) {
    if (verdict.code !== "sends-adapted") return [];
    const others = isLost(site) ? presumedSends(site, run).presumed.map(({ send }) => send) : [];
    return [...site.sends.keys(), ...others]
      .flatMap((send) => (requestOf(send) ? [] : positionalReads(send)))
      .map((read) => ({ node: read.node, ...byPosition(read.index), edits: fixOfRead(read) }));
  },
  checkRequest(request, plan) {
    const mayThink = (thinking: ThinkingCase): boolean => {
      const { type, setting, request: own } = thinking;
      // A setting from out of view may be left out, or be a budget that the adapter converts.
      const isAdaptive = (model: Model): boolean =>
        type === "unknown"
          ? model.noThinkingField === "adaptive" || (model.adaptive === "ok" && plan.isAdapted(own))
          : modeOf(thinking, model, plan) === "adaptive";
      const blocked = plan
        .assessmentOf(setting)
        ?.verdict.obstacles.some(({ code }) => code === "reply-by-position");
      // However a setting that the model refuses is put right, the model then thinks.
      const mustThink = (model: Model): boolean =>
        isAdaptive(model) || (type === "disabled" && model.disabled === "rejected");
      if (blocked || modelsThat(own, plan, mustThink).length) return true;
      const { open, isAssumed } = modelsOf(own, plan.run);
      // An assumed model does not hide those of a site whose way here was lost.
      const lost = isAssumed && own.send ? plan.sitesPresumedAt(own.send) : [];
      if (lost.some(({ uses }) => membersOf(uses).some(takesAdaptive))) return true;
      const counts =
        (type === "unknown" ? plan.isAdapted(own) : type !== "absent") ||
        plan.sitesSharingModel(own).some(({ guard }) => guard.kind !== "generated");
      return counts && open && currentModels(plan.run.policy.catalogue).some(isAdaptive);
    };
    if (!request.send || !thinkingCases(request).some(mayThink)) return [];
    const positional = positionalReads(request.send).map((read): Problem => ({
      node: read.node,
      ...(read.picks[0].insists ? NEEDS_THINKING : byPosition(read.index)),
      edits: fixOfRead(read),
    }));
    const unclaimed = [
      ...unclaimedReads(request, COUNTS_ON_TEXT, plan.run).map((read) => ({
        node: read.node,
        ...byPosition(0),
        edits: fixOfRead(read),
      })),
      ...unclaimedReads(request, COUNTS_ON_THINKING, plan.run).map((read) => ({
        node: read.node,
        ...NEEDS_THINKING,
        edits: fixOfRead(read),
      })),
    ].map(presumed);
    const blind = [...blindReads(request.send), ...deltaReads(request, plan.run)].map(blindProblem);
    return [...positional, ...blind, ...contentProblems(request, plan), ...unclaimed];
  },
};
