import { homeOf } from "../src/analysis/names/program.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { type OldPin, findOldPin } from "../src/project/pins/index.js";
import type { Plan } from "../src/rewrite/plan.js";
import { thinkingCases } from "../src/scanner/requests/cases.js";
import { isWritten, written } from "../src/scanner/requests/request.js";

function upgrade(node: Problem["node"], library: string, pin: OldPin, { run }: Plan): Problem {
  const file = run.project.displayPath(pin.file);
  const step = pin.isLine ? `In ${file}, write:` : `${file} holds that version. Run:`;
  const message = `${library} ${pin.pinned} cannot send adaptive thinking.`;
  return { node, message, help: `${step}\n${pin.command}` };
}

export const sdkTooOld: Rule = {
  name: "sdk-too-old",
  severity: "warning",
  summary: "The pinned client library cannot send adaptive thinking",
  fix: undefined,
  checkSite: ({ site, verdict }, plan) =>
    verdict.obstacles.flatMap(({ pin }) =>
      pin ? upgrade(site.anchor, pin.library, pin, plan) : [],
    ),
  checkRequest: (request, plan) =>
    thinkingCases(request).flatMap(({ type, key, request: own }): Problem[] => {
      const { library, adapter, effort, omitted } = own.dialect;
      if (type !== "adaptive" || !key || !library || !own.send) return [];
      // An official SDK sends what it does not know, unless that is a keyword argument.
      const isRefused = !!omitted && !plan.isAdapted(own) && written(own, effort).some(isWritten);
      if (adapter === "sdk" && !isRefused) return [];
      const pin = findOldPin(
        library,
        [adapter === "sdk" ? "effort" : "adaptive"],
        homeOf(own.root).file.path,
        plan.run.project.readText,
      );
      return pin ? [upgrade(key, library.name, pin, plan)] : [];
    }),
};
