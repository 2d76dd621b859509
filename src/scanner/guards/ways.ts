/** The ways in which a manual setting gets used, as the code that must and must not run. */

import { writesTo } from "../../analysis/backward/writes.js";
import { areExclusive } from "../../analysis/control.js";
import { type Owner, ownerOf } from "../../analysis/evaluate/run/scope.js";
import type { Route, Step } from "../../analysis/forward/route.js";
import { dottedName } from "../../analysis/idioms.js";
import { type Binding, bindingOf } from "../../analysis/names/bindings.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Call, Expression, FunctionForm, Node } from "../../languages/core/forms.js";
import { enclosing, isWithin, unwrap } from "../../languages/core/tree.js";
import { entryOf } from "../sites/settings.js";
import type { ScannedSite } from "../sites/sites.js";
import { type Arm, armsIn } from "./adaptive-arms.js";

export interface Way {
  /** All of these run. */
  nodes: Node[];
  /** Each has this value: a `type` that varies, the key that picks a table's row. */
  values: { of: Expression; is: string }[];
  /** None of these runs, since each would put an adaptive setting in its place. */
  overwrites: Arm[];
  /** The adaptive settings in the functions that it passes through. */
  arms: Arm[];
  /** The variables that hold the setting itself. */
  holders: Set<Binding | undefined>;
  /** What the code that it is handed to calls the setting. */
  names: string[];
  calls: ReadonlyMap<FunctionForm, Call>;
}

/** The node, and the closures around it: the tests outside those count too. */
export function withClosures(node: Node): Node[] {
  const owner = ownerOf(node);
  const isNested = owner.kind === "function" && owner.parent?.kind !== "declaration";
  return isNested ? [node, ...withClosures(owner)] : [node];
}

/** The node, or the call on the route through which it runs in the other function. */
function placeIn(owner: Owner, node: Node, calls: Way["calls"]): Node | undefined {
  const stack = new Set([node]);
  for (const place of stack) {
    const own = ownerOf(place);
    if (own === owner) return place;
    const call = own.kind === "function" && calls.get(own);
    if (call) stack.add(call);
  }
  return undefined;
}

/** The writes into a variable between two steps, and the spreads after the setting's own member. */
function replacers(
  previous: Step,
  { node, path }: Step,
  calls: Way["calls"],
): { at: Node; node: Node }[] {
  if (node.kind === "record")
    return node.members
      .filter(
        ({ kind, start }) =>
          kind === "spread" && isWithin(previous.node, node) && start > previous.node.end,
      )
      .map((at) => ({ at, node: at }));
  const binding = bindingOf(node);
  const whole = [...path, "type"];
  const from = placeIn(ownerOf(node), previous.node, calls);
  const isBetween = (at: Node): boolean =>
    ownerOf(at) === ownerOf(node) &&
    at.end <= node.start &&
    (!from || (at.start > from.end && !areExclusive(at, from)));
  return (binding ? writesTo(binding, whole) : []).filter(
    (write) =>
      write.kind !== "default" &&
      isBetween(write.at) &&
      write.path.every((key, at) => isSameKey(key, whole[at])),
  );
}

function overwritesOn(steps: Step[], calls: Way["calls"]): Arm[] {
  // A variable that carries the setting keeps it, whatever else it was first given.
  const carriers = new Set<unknown>(steps.flatMap(({ node }) => bindingOf(node) ?? []));
  return steps.slice(1).flatMap((step, at) =>
    (step.avoidable ? [] : replacers(steps[at] as Step, step, calls)).flatMap((write) =>
      armsIn(ownerOf(write.node))
        .filter(([use]) => isWithin(use, write.node) && !carriers.has(bindingOf(use)))
        .map((arm): Arm =>
          write.at === write.node || isWithin(write.node, write.at) ? arm : [write.at, ...arm],
        ),
    ),
  );
}

/** What functions that are handed the setting, or a request with it, call it. */
function namesIn(steps: Step[], overwrites: Arm[]): string[] {
  const made = steps[0]?.node;
  const replaced = overwrites.flatMap(([, inner]) => {
    const target = inner && enclosing(inner, "assignment")?.target;
    return target ? [dottedName(target).replace(/\.type$/, "")] : [];
  });
  const handed = steps
    .filter(({ node }) => bindingOf(node)?.definitions[0]?.parent?.kind === "parameter")
    .filter(({ node }) => made && !isWithin(made, ownerOf(node)))
    .map(({ node, path }) =>
      [dottedName(node), ...path.filter((key) => typeof key === "string")].join("."),
    );
  return [...replaced, ...handed];
}

function wayAlong({ steps, calls }: Pick<Route, "steps" | "calls">, { setting }: ScannedSite): Way {
  const passed = steps.flatMap(({ node, avoidable }) => (avoidable ? [] : [node]));
  const nodes = [...new Set([setting.node, ...passed, ...calls.values()].flatMap(withClosures))];
  const owners = new Set<Owner>(nodes.map(ownerOf));
  const type = entryOf(setting.record, "type")?.value;
  const overwrites = overwritesOn(steps, calls);
  return {
    nodes,
    calls,
    values: [
      ...(type && unwrap(type).kind !== "literal" ? [{ of: type, is: "enabled" }] : []),
      ...steps.flatMap(({ chosenBy }) =>
        chosenBy ? [{ of: chosenBy.subject, is: chosenBy.key }] : [],
      ),
    ],
    overwrites,
    // A call that leads to the manual setting finds its arms there, under their own tests.
    arms: [...owners]
      .flatMap(armsIn)
      .filter(
        (arm) =>
          !arm
            .slice(1)
            .some(
              (node) =>
                ownerOf(node).kind === "function" &&
                owners.has(ownerOf(node)) &&
                ownerOf(node) !== ownerOf(arm[0]),
            ),
      ),
    holders: new Set(steps.flatMap(({ node, path }) => (!path.length && bindingOf(node)) || [])),
    names: namesIn(steps, overwrites),
  };
}

export function waysOf(site: ScannedSite): Way[] {
  const used = site.flow.routes.filter(
    ({ end }) => end.kind !== "unused" && end.kind !== "compared",
  );
  const routes = used.length ? used : site.flow.routes;
  return (routes.length ? routes : [{ steps: [], calls: new Map() }]).map((route) =>
    wayAlong(route, site),
  );
}
