/** One `thinking` key, with every site and request that meet there. It is rewritten as a whole. */

import type { Dialect, Path } from "../dialects/dialect.js";
import type { Code, Edit, StatementCode } from "../languages/core/edits.js";
import type { Assignment, Entry, Expression, Node, Statement } from "../languages/core/forms.js";
import { isWithin, unwrap } from "../languages/core/tree.js";
import type { Model } from "../models/catalogue.js";
import type { Context } from "../analysis/context.js";
import type { Condition } from "../analysis/control.js";
import { lookupOf } from "../analysis/idioms.js";
import type { KeyPath } from "../analysis/paths.js";
import { moduleOf } from "../analysis/names/program.js";
import { written } from "../scanner/requests.js";
import { contextOn } from "../analysis/forward/route.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Source } from "../analysis/backward/trace.js";
import type { Run } from "../engine/rule.js";
import { Declined, type Use } from "./assessment.js";
import { type AccessCode, access, source } from "../edits/code.js";
import { claudeMembers, membersOf, takesAdaptive } from "./models.js";
import type { NonEmpty } from "../util/non-empty.js";
import { conditionsForSlot, routeFromSlot } from "./routes.js";
import { writesLogic } from "./traits.js";

type Slot = Entry | Assignment;

export interface Attachment {
  slot: Slot;
  dialect: Dialect;
  uses: NonEmpty<Use>;
  sites: NonEmpty<ScannedSite>;
  /** Both forms stay, and a test of the model picks one. */
  guarded: boolean;
  /** Every model that may be sent the adaptive form. */
  models: Model[];
  /** In it the slot is known to run, whichever value it is given. */
  context: Context;
  run: Run;
}

/** The edits for an attachment, as they are gathered. */
export class Draft {
  readonly edits: Edit[] = [];
  /** Keys to write beside `thinking` in the adaptive form. */
  readonly beside: { key: string; value: Code }[] = [];
  /** Keys to write inside the adaptive setting. */
  readonly inside: { key: string; value: Code }[] = [];
  /** Statements that follow an assignment of the adaptive form. */
  readonly deletions: StatementCode[] = [];
  /** Entries or statements that from now on belong to the manual form alone. */
  readonly manualOnly: (Entry | Statement)[] = [];
}

/** A test, written for a given place, that the adaptive form is sent; `undefined` if it always is. */
export type SentAt = (place: Node) => Code | undefined;

/** What must hold, beyond the request being sent at all, for the slot to be part of it. */
export function slotConditions({ uses }: Attachment): Condition[] {
  const [first = [], ...others] = uses.map(({ request }) =>
    conditionsForSlot(request, routeFromSlot(request)),
  );
  return first.filter((condition) => others.every((other) => other.includes(condition)));
}

/** From the record that holds `thinking` to the effort. */
export function effortKeys({ effort, thinking }: Dialect): Path {
  return effort.slice(thinking.length - 1);
}

export function attach(slot: Node, uses: NonEmpty<Use>, guarded: boolean, run: Run): Attachment {
  const [{ request, site: first }] = uses;
  const others = new Set(uses.map(({ site }) => site).filter((site) => site !== first));
  const sites: NonEmpty<ScannedSite> = [first, ...others];
  const home = moduleOf(slot);
  if (sites.some(({ setting }) => moduleOf(setting.node) !== home)) {
    throw new Declined(
      `it is put into a request in another file (${run.displayPath(home.path)}); make the choice there`,
    );
  }
  if (
    slot.kind !== "entry" &&
    (slot.kind !== "assignment" || slot.operator || slot.parent?.kind !== "block")
  ) {
    throw new Declined(
      "it is set only as a default, or inside an expression, so effort cannot be set with it",
    );
  }
  const spelling = effortKeys(request.dialect).join();
  const other = uses.find((use) => effortKeys(use.request.dialect).join() !== spelling);
  if (other)
    throw new Declined(
      `it goes to both ${request.dialect.name} and ${other.request.dialect.name}, which spell effort differently`,
    );
  if (guarded && !writesLogic(slot)) {
    throw new Declined("--guard is only for JavaScript, TypeScript and Python");
  }

  const known = claudeMembers(membersOf(uses).filter(takesAdaptive));
  const open = uses.some(({ models }) => models.open);
  const any = open ? run.policy.catalogue.models.filter(({ adaptive }) => adaptive === "ok") : [];
  const models = [...new Set([...known.map(({ model }) => model), ...any])];
  const callers = new Set(uses.flatMap((use) => [...routeFromSlot(use.request).calls.values()]));
  const { steps, calls } = routeFromSlot(request);
  // With several ways out, nothing that holds on only one of them can be relied on.
  const branches = uses.length > 1 && callers.size > calls.size;
  return {
    slot,
    dialect: request.dialect,
    uses,
    sites,
    guarded,
    models,
    context: contextOn({ steps: steps.slice(0, 1), calls: branches ? new Map() : calls }),
    run,
  };
}

/** Where the requests write a key, each place once. */
export function writtenIn(
  { uses }: Attachment,
  path: (dialect: Dialect) => KeyPath[],
  exhaustive = false,
): Source[] {
  const sources = uses.flatMap(({ request }) =>
    path(request.dialect).flatMap((one) => written(request, one, exhaustive)),
  );
  return sources.filter(
    (one, at) =>
      sources.findIndex(({ node, state }) => node === one.node && state === one.state) === at,
  );
}

/** Whether the slot's value is the site's setting and nothing else. */
export function isDirect({ slot, sites }: Attachment): boolean {
  return sites.length === 1 && unwrap(slot.value) === unwrap(sites[0].setting.node);
}

const CHOOSING_KINDS = new Set<Node["kind"]>(["wrapper", "conditional", "binary"]);

/** Whether every site is written in the slot's value, under nothing but conditions. */
export function isInline({ slot, sites }: Attachment): boolean {
  const passes = (node: Node): boolean => {
    if (node === slot.value) return true;
    const { parent } = node;
    return !!parent && CHOOSING_KINDS.has(parent.kind) && passes(parent);
  };
  return sites.every(({ setting }) => isWithin(setting.node, slot) && passes(setting.node));
}

/** The object that an assignment writes to. */
export function objectOf({ target }: { target: Expression }): Expression | undefined {
  return lookupOf(unwrap(target))?.object;
}

/** The value that leaves a keyword argument out, where the record is the client call's own. */
export function omittedIn(
  record: Node | undefined,
  { uses, dialect }: Attachment,
): Code | undefined {
  const own =
    record?.kind === "record" &&
    record.notation === "arguments" &&
    uses.every(({ request }) => request.receiver === record.parent);
  return own ? dialect.omitted?.(moduleOf(record)) : undefined;
}

/** Another key of the object that an assignment writes to. */
export function siblingOf(assignment: Assignment, key: string): AccessCode {
  const node = unwrap(assignment.target);
  const object = objectOf(assignment);
  if (!object || node.kind !== "access")
    throw new Declined("the object that it is written to cannot be named again");
  return access(source(object), key, node.notation);
}
