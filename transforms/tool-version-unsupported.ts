// https://platform.claude.com/docs/en/models/opus-5-5/migration-guide

import { ANY_ITEM } from "../src/analysis/paths.js";
import { type Problem, type Rule, presumed } from "../src/engine/rule.js";
import type { Node } from "../src/languages/core/forms.js";
import { literalValue } from "../src/languages/core/tree.js";
import { refusedTool } from "../src/models/tools.js";
import type { Plan } from "../src/rewrite/plan.js";
import { modelsThat } from "../src/rewrite/sent.js";
import { casesOf } from "../src/scanner/requests/cases.js";
import type { Request } from "../src/scanner/requests/request.js";
import {
  type Hazard,
  getsOutOfView,
  takesUnseen,
  unseenAround,
} from "../src/scanner/requests/unseen.js";
import { constantsAt, keyNodeOf } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

const DATED_TYPE = /\b(?:computer|text_editor|code_execution)_20\d{6}\b/;

const UNSEEN_TYPE: Hazard = {
  words: DATED_TYPE,
  isOpenTo: (request) =>
    request.dialect.adapter === "ai-sdk" ||
    (!!request.dialect.tools && takesUnseen(request, [...request.dialect.tools, ANY_ITEM, "type"])),
  isUnseen: (node) =>
    node.kind === "literal" && (node.parent?.kind !== "entry" || getsOutOfView(node)),
};

function check(type: unknown, node: Node, request: Request, plan: Plan): Problem[] {
  if (typeof type !== "string" || !/_\d{8}$/.test(type)) return [];
  const members = modelsThat(request, plan, (model, id) => !!refusedTool(model, type, id));
  const refused = members[0] && refusedTool(members[0].model, type, members[0].id);
  if (!refused) return [];
  return [
    {
      node,
      message: `${doing(members, "refuses")} the tool type ${type}.`,
      help: `Write ${refused.replacement}, and ${refused.also}.`,
      rejectedBy: members.map(({ model }) => model.id),
    },
  ];
}

export const toolVersionUnsupported: Rule = {
  name: "tool-version-unsupported",
  severity: "error",
  summary: "A dated tool type is one that the model refuses",
  fix: undefined,
  checkRequest(request, plan) {
    const { tools } = request.dialect;
    const cases = tools ? casesOf(request, [...tools, ANY_ITEM, "type"]) : [];
    const seen = cases.flatMap(({ source, request: own }) => {
      const [type, another] = constantsAt(source) ?? [];
      return another === undefined ? check(type, keyNodeOf(source), own, plan) : [];
    });
    if (seen.length) return seen;
    return unseenAround(request, [UNSEEN_TYPE], plan.run)
      .flatMap((node) => check(literalValue(node), node, request, plan))
      .map(presumed);
  },
};
