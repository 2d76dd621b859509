/** The edits of `--target-model`: the id changes where it is written. */

import type { Edit } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin } from "../languages/core/tree.js";
import { flowOf } from "../analysis/forward/flow.js";
import { modelSources } from "../scanner/requests.js";
import type { Route } from "../analysis/forward/route.js";
import type { Run } from "../engine/rule.js";
import { Declined, type Use } from "./assessment.js";
import { value } from "../edits/code.js";
import type { Member } from "./models.js";
import { inSameModule } from "./nodes.js";
import { rejectedOnOtherPaths } from "./other-paths.js";
import { isIdle, leadsInto } from "./routes.js";

/** The expression that spells the id: a string, or an SDK constant written in the request. */
function idNode({ source }: Member, { request }: Use): Expression | undefined {
  if (source?.node.kind === "literal") return source.node;
  const [first] = source?.trail ?? [];
  const direct =
    first?.kind === "access" &&
    source?.trail.every((step) => isWithin(step, first) || step.kind === "import");
  return direct && modelSources(request).some(({ node }) => isWithin(first, node))
    ? first
    : undefined;
}

/** As in `print(f"using {MODEL}")`. */
function isOnlyLogged({ parent }: Node): boolean {
  if (parent?.kind !== "template") return false;
  const { routes, inspections } = flowOf(parent);
  return routes.length > 0 && routes.every(isIdle) && !inspections.length;
}

/** Whether nothing reads the id but requests that move with it. */
function isReadOnlyBy(node: Expression, moving: Use[]): boolean {
  const { routes, inspections } = flowOf(node);
  const isModelOf = (route: Route, { request }: Use): boolean =>
    leadsInto(route, request) ||
    route.steps.some((step) =>
      modelSources(request).some((source) => isWithin(step.node, source.node)),
    );
  return (
    inspections.every(isOnlyLogged) &&
    routes.every((route) => isIdle(route) || moving.some((use) => isModelOf(route, use)))
  );
}

/** `moving` are all the requests of the module that are still due to move. */
export function retargetEdits(use: Use, moving: (node: Expression) => Use[], run: Run): Edit[] {
  if (use.models.refusal) throw new Declined(use.models.refusal);
  return use.models.members.flatMap((member): Edit[] => {
    if (!member.movedFrom) return [];
    const rejected = member.model && rejectedOnOtherPaths(use, member.model);
    if (rejected)
      throw new Declined(
        `without thinking the same request sends ${rejected}, which ${member.id} rejects; change that and run again`,
      );
    const node = idNode(member, use);
    const { movedFrom } = member;
    const byHand = (why: string): Declined => {
      const where = member.source ? run.locate(member.source.node) : "where it is chosen";
      return new Declined(
        `${movedFrom.id} (${where}) ${why}; change it to ${member.id} by hand and run again`,
      );
    };
    if (!node) throw byHand("is not written as one string");
    if (!inSameModule(node, use.site.setting.node)) throw byHand("is in another file");
    if (!isReadOnlyBy(node, moving(node))) throw byHand("is read by other code too");
    return [
      { kind: "replace", node, code: value(member.id, node.kind === "literal" ? node : undefined) },
    ];
  });
}

export function movedNodes(use: Use): Expression[] {
  return use.models.members.flatMap((member) =>
    member.movedFrom ? (idNode(member, use) ?? []) : [],
  );
}
