import { homeOf, textOf } from "../src/analysis/names/program.js";
import type { Path } from "../src/dialects/dialect.js";
import type { Problem, Rule } from "../src/engine/rule.js";
import { extensionsOf } from "../src/languages/formats.js";
import type { Model } from "../src/models/catalogue.js";
import type { OldPin } from "../src/project/pins/index.js";
import { oldPinAt } from "../src/scanner/pins.js";
import type { Plan } from "../src/rewrite/plan.js";
import { rejectionOf } from "../src/rewrite/sent.js";
import { modelsOf } from "../src/scanner/models/models.js";
import { casesOf, thinkingCases } from "../src/scanner/requests/cases.js";
import { type Request, isWritten, written } from "../src/scanner/requests/request.js";
import { keyNodeOf } from "../src/scanner/requests/values.js";
import { rejecting } from "../src/util/wording.js";

function upgrade(node: Problem["node"], library: string, pin: OldPin, { run }: Plan): Problem {
  const file = run.project.displayPath(pin.file);
  const step = pin.isLine ? `In ${file}, write:` : `${file} holds that version. Run:`;
  const message = `${library} ${pin.pinned} cannot send adaptive thinking.`;
  return { node, message, help: `${step}\n${pin.command}` };
}

function checkAdaptive(request: Request, plan: Plan): Problem[] {
  return thinkingCases(request).flatMap(({ type, key, request: own }): Problem[] => {
    const { library, adapter, effort, omitted } = own.dialect;
    if (type !== "adaptive" || !key || !library || !own.send) return [];
    // An official SDK sends what it does not know, unless that is a keyword argument.
    const isRefused = !!omitted && !plan.isAdapted(own) && written(own, effort).some(isWritten);
    if (adapter === "sdk" && !isRefused) return [];
    const pin = oldPinAt(own.root, library, adapter === "sdk" ? "effort" : "adaptive");
    return pin ? [upgrade(key, library.name, pin, plan)] : [];
  });
}

/** Each value under the request's key, or the send itself if any file matches. */
function usesOf(at: Path | RegExp, request: Request, { run: { project } }: Plan) {
  if (!(at instanceof RegExp))
    return casesOf(request, at).map((one) => ({ ...one, node: keyNodeOf(one.source) }));
  const { module, file } = homeOf(request.root);
  const isUsed = project
    .filesMentioning("", extensionsOf(module.language.name), file.path)
    .some((path) => at.test(project.readText(path) ?? ""));
  return isUsed ? [{ node: request.send?.node ?? request.root, request }] : [];
}

/** The library makes a budget of its own effort option, for a model that may reject one. */
function checkOwnEffort(request: Request, plan: Plan): Problem[] {
  const { dialect, send, root } = request;
  if (!dialect.effortAsBudget || !send?.call) return [];
  const { name, at, library, alsoWith } = dialect.effortAsBudget;
  const pin = oldPinAt(root, library);
  if (!pin && !alsoWith?.test(textOf(send.call))) return [];
  // What Anthropic's own library sends goes to Claude, whichever model that is.
  const mayBeAny = !!pin && /anthropic/i.test(library.name);
  const rejects = ({ enabled }: Model): boolean => enabled === "rejected";
  return usesOf(at, request, plan).flatMap(({ node, request: own }): Problem[] => {
    const { known = [], rejectedBy } = rejectionOf(own, plan, rejects) ?? {};
    if (!rejectedBy && !(mayBeAny && modelsOf(own, plan.run).open)) return [];
    const sender = pin ? `${library.name} ${pin.pinned}` : "This client";
    return [
      {
        node,
        message: `${sender} sends ${name} as a thinking budget. ${rejecting(known, "Claude 4.7 and later")} that.`,
        help: pin
          ? `Upgrade ${library.name}, in ${plan.run.project.displayPath(pin.file)}, to a release that sends adaptive thinking for it.`
          : "Have the client send adaptive thinking for Claude 4.6 and later.",
        severity: known.length ? "error" : undefined,
        rejectedBy,
      },
    ];
  });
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
  checkRequest: (request, plan) => [
    ...checkAdaptive(request, plan),
    ...checkOwnEffort(request, plan),
  ],
};
