// https://platform.claude.com/docs/en/models/opus-5-5/migration-guide

import { ANY_ITEM } from "../src/analysis/paths.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { refusedTool } from "../src/models/tools.js";
import { modelsThat } from "../src/rewrite/sent.js";
import { casesOf } from "../src/scanner/requests/cases.js";
import { constantsAt, keyNodeOf } from "../src/scanner/requests/values.js";
import { doing } from "../src/util/wording.js";

export const toolVersionUnsupported: Rule = {
  name: "tool-version-unsupported",
  severity: "error",
  summary: "A dated tool type is one that the model refuses",
  fix: undefined,
  checkRequest(request, plan) {
    const { tools } = request.dialect;
    const cases = tools ? casesOf(request, [...tools, ANY_ITEM, "type"]) : [];
    return cases.flatMap(({ source, request: own }): Problem[] => {
      const [type, another] = constantsAt(source) ?? [];
      if (typeof type !== "string" || another !== undefined || !/_\d{8}$/.test(type)) return [];
      const members = modelsThat(own, plan, (model, id) => !!refusedTool(model, type, id));
      const refused = members[0] && refusedTool(members[0].model, type, members[0].id);
      if (!refused) return [];
      return [
        {
          node: keyNodeOf(source),
          message: `${doing(members, "refuses")} the tool type ${type}.`,
          help: `Write ${refused.replacement}, and ${refused.also}.`,
          rejectedBy: members.map(({ model }) => model.id),
        },
      ];
    });
  },
};
