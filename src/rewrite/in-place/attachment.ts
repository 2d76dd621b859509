/** One `thinking` key, with the site and the requests that meet there. It is edited as a whole. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { moduleOf } from "../../analysis/names/program.js";
import { inSameModule } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import type { Dialect, Path } from "../../dialects/dialect.js";
import { type AccessCode, access, source } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { Assignment, Entry, Node, Statement } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import type { Model } from "../../models/catalogue.js";
import { claudeMembers, membersOf, takesAdaptive } from "../../scanner/models/models.js";
import { destinationsOf } from "../../scanner/requests/destinations.js";
import { type Request, written } from "../../scanner/requests/request.js";
import type { Run } from "../../scanner/run.js";
import { settingAt } from "../../scanner/sites/settings.js";
import type { ScannedSite } from "../../scanner/sites/sites.js";
import type { NonEmpty } from "../../util/non-empty.js";
import type { Use } from "../assessment.js";
import { decline } from "../obstacle.js";

export interface Attachment {
  slot: Entry | Assignment;
  site: ScannedSite;
  dialect: Dialect;
  uses: NonEmpty<Use>;
  /** Every model that may be sent the adaptive form. */
  models: Model[];
  run: Run;
}

/** The edits for an attachment, as they are gathered. */
export class Draft {
  readonly edits: Edit[] = [];
  /** Keys to write beside `thinking` in the adaptive form. */
  readonly beside: { key: string; value: Code }[] = [];
  /** Keys to write inside the adaptive setting. */
  readonly inside: { key: string; value: Code }[] = [];
  /** Entries or statements that from now on belong to the manual form alone. */
  readonly manualOnly: (Entry | Statement)[] = [];
  /** Within the slot's statement, a test that the adaptive form is sent, unless it always is. */
  test?: Code;

  constructor(
    /** The manual form stays, beside the adaptive one. */
    readonly branches = false,
  ) {}
}

/** From the record that holds `thinking` to the effort. */
export function effortKeys({ effort, thinking }: Dialect): Path {
  return effort.slice(thinking.length - 1);
}

export function attach(site: ScannedSite, uses: NonEmpty<Use>, run: Run): Attachment {
  const { slot, dialect } = uses[0].request;
  if (!inSameModule(slot, site.setting.node))
    decline("setting-indirect", "it is put into a request in another file", slot);
  const isStatement = slot.kind === "assignment" && !slot.operator && slot.parent?.kind === "block";
  if (slot.kind !== "entry" && !isStatement)
    decline("effort-unplaced", "it is set as a default, or inside an expression", slot);
  const other = uses.find(
    ({ request }) => effortKeys(request.dialect).join() !== effortKeys(dialect).join(),
  );
  if (other)
    decline(
      "effort-unplaced",
      `${dialect.name} and ${other.request.dialect.name} both get it, and spell effort differently`,
    );

  const known = claudeMembers(membersOf(uses).filter(takesAdaptive)).map(({ model }) => model);
  const isOpen = uses.some(({ models }) => models.open);
  const any = isOpen ? run.policy.catalogue.models.filter(({ adaptive }) => adaptive === "ok") : [];
  return { slot, site, dialect, uses, models: [...new Set([...known, ...any])], run };
}

/** Where the requests write a key, each place once. */
export function writtenIn(
  { uses }: Attachment,
  paths: (dialect: Dialect) => Path[],
  exhaustive = false,
): Source[] {
  const sources = uses.flatMap(({ request }) =>
    paths(request.dialect).flatMap((path) => written(request, path, exhaustive)),
  );
  const isSame = (a: Source, b: Source): boolean => a.node === b.node && a.state === b.state;
  return sources.filter((one, at) => sources.findIndex((other) => isSame(one, other)) === at);
}

/** Whether the slot's value is the setting and nothing else. */
export function isDirect({ slot, site }: Attachment): boolean {
  return unwrap(slot.value) === unwrap(site.setting.node);
}

const CHOOSING_KINDS = new Set<Node["kind"]>(["wrapper", "conditional", "binary"]);

/** Whether the setting is written in the slot's value, under nothing but conditions. */
export function isInline({ slot, site }: Attachment): boolean {
  const passes = (node: Node): boolean =>
    node === slot.value ||
    (!!node.parent && CHOOSING_KINDS.has(node.parent.kind) && passes(node.parent));
  return passes(site.setting.node);
}

/** Whether the request always carries the site's setting, from this slot. */
export function carriesSite(request: Request, { slot, site, dialect, uses }: Attachment): boolean {
  const isUse = uses.some((use) => use.request.root === request.root && slot === use.request.slot);
  return (
    isUse &&
    written(request, dialect.thinking).every(({ node }) => node === slot.value) &&
    trace(slot.value, [], request.context).every(({ node }) => settingAt(node) === site.setting)
  );
}

/** Every request that a key's value goes to, unless it may go elsewhere too. */
export function requestsGetting(
  provider: Entry | Assignment,
  { uses }: Attachment,
): Request[] | undefined {
  return destinationsOf(
    provider.value,
    uses.map(({ request }) => request),
  );
}

/** Whether the key is sent with the setting, and never without it. */
export function goesOnlyWithSite(provider: Entry | Assignment, attachment: Attachment): boolean {
  const requests = inSameModule(provider, attachment.slot) && requestsGetting(provider, attachment);
  return !!requests && requests.every((request) => carriesSite(request, attachment));
}

/** The value that leaves a keyword argument out, where the record is the client call's own. */
export function omittedIn(
  record: Node | undefined,
  { uses, dialect }: Attachment,
): Code | undefined {
  const isOwn =
    record?.kind === "record" &&
    record.notation === "arguments" &&
    uses.every(({ request }) => request.send?.call === record.parent);
  return isOwn ? dialect.omitted?.(moduleOf(record)) : undefined;
}

/** Another key of the object that an assignment writes to. */
export function siblingOf(assignment: Assignment, key: string): AccessCode {
  const node = unwrap(assignment.target);
  if (node.kind !== "access" || !isPure(node.object))
    decline("effort-unplaced", "the object that it is written to cannot be named again", node);
  return access(source(node.object), key, node.notation);
}
