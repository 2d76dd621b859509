/** Drafts the edits of a module's manual sites, which stand or fall together where they share code. */

import { groupBy } from "../util/group-by.js";
import { Unspellable } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import { TooTangled, refuel } from "../analysis/fuel.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import type { Run } from "../engine/rule.js";
import { Declined, type Use, type Verdict, attempt } from "./assessment.js";
import { attach } from "./attachment.js";
import { checkPins, checkReplies } from "./breakage.js";
import { mayTakeAdaptive, membersOf, needOfAll } from "./models.js";
import { type NonEmpty, isNonEmpty } from "../util/non-empty.js";
import { movedNodes, retargetEdits } from "./retarget.js";
import { type Rewrite, rewrite } from "./rewrite.js";
import { explainGuard, notesFor, ruleFor, verdict } from "./verdicts.js";

/** A slot, with the uses that have a say there. */
type SlotUses = [slot: Node, uses: NonEmpty<Use>];

export class Planner {
  readonly #bySlot: Map<Node, Use[]>;
  readonly #rewrites = new Map<Node, Rewrite | Declined>();

  /** `pending` are the sites that need an edit; `barred` says why some must not get one. */
  constructor(
    readonly pending: Map<ScannedSite, Use[]>,
    readonly barred: ReadonlyMap<ScannedSite, string>,
    readonly companions: ReadonlyMap<ScannedSite, Set<ScannedSite>>,
    readonly run: Run,
  ) {
    const slots = groupBy([...pending.values()].flat(), ({ request }) => request.slot);
    this.#bySlot = new Map();
    // At a slot that several sites share, one whose models are all old has no say.
    for (const [slot, uses] of slots) {
      const sites = groupBy(uses, ({ site }) => site);
      this.#bySlot.set(
        slot,
        [...sites.values()].filter((own) => needOfAll(own) !== "nothing").flat(),
      );
    }
  }

  #slotsOf(site: ScannedSite): SlotUses[] {
    const slots = new Set(site.requests.map(({ slot }) => slot));
    return [...slots].flatMap((slot): SlotUses[] => {
      const uses = this.#bySlot.get(slot) ?? [];
      return isNonEmpty(uses) && uses.some((use) => use.site === site) ? [[slot, uses]] : [];
    });
  }

  #isGuarded(site: ScannedSite): boolean {
    return this.#slotsOf(site).some(([, own]) => needOfAll(own) === "guard");
  }

  #draft(slot: Node, uses: NonEmpty<Use>, guarded: boolean): Rewrite {
    refuel(uses.length);
    const sites = new Set(uses.map(({ site }) => site));
    const rewritten = [...sites]
      .flatMap((site) => this.#slotsOf(site))
      .filter(([, own]) => needOfAll(own) === "rewrite" || own === uses);
    try {
      const result = rewrite(
        attach(slot, uses, guarded, this.run),
        rewritten.flatMap(([, own]) => own.map(({ request }) => request)),
      );
      if (!uses.every(({ site }) => this.run.isSilenced(site, "sdk-too-old")))
        checkPins(uses, result, this.run);
      checkReplies(uses, this.run);
      return result;
    } catch (error) {
      throw error instanceof TooTangled || error instanceof Unspellable
        ? new Declined(error.message)
        : error;
    }
  }

  #rewriteAt(slot: Node, uses: NonEmpty<Use>): Rewrite {
    let result = this.#rewrites.get(slot);
    try {
      result ??= this.#draft(slot, uses, needOfAll(uses) === "guard");
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      result = error;
    }
    this.#rewrites.set(slot, result);
    if (result instanceof Declined) throw result;
    return result;
  }

  /** The flags that would lead to an edit of a site whose models are mixed or open. */
  #settlers(slots: SlotUses[]): Pick<Verdict, "settledBy"> & { obstacle?: Declined } {
    const uses = slots.flatMap(([, own]) => own);
    const assumable = membersOf(uses).every(mayTakeAdaptive);
    const assumes =
      assumable && attempt(() => slots.map(([slot, own]) => this.#draft(slot, own, false)));
    const settledBy: Verdict["settledBy"] = assumes ? ["assume-model"] : [];
    try {
      for (const [slot, own] of slots) this.#rewriteAt(slot, own);
      return { settledBy: ["guard", ...settledBy] };
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      return { settledBy, obstacle: error };
    }
  }

  /** A site that shares a request with this one, and does not get the same kind of edit. */
  #partnerLeftBehind(
    site: ScannedSite,
    failed: ReadonlyMap<ScannedSite, Verdict>,
  ): ScannedSite | undefined {
    const guarded = this.#isGuarded(site);
    const atSameSlots = this.#slotsOf(site).flatMap(([, own]) => own.map((use) => use.site));
    const companions = [...(this.companions.get(site) ?? [])];
    return (
      atSameSlots.find((other) => other !== site && failed.has(other)) ??
      companions.find(
        (other) =>
          failed.has(other) || !this.pending.has(other) || this.#isGuarded(other) !== guarded,
      )
    );
  }

  #plan(
    site: ScannedSite,
    moving: (node: Expression) => Use[],
    failed: ReadonlyMap<ScannedSite, Verdict>,
  ): Verdict {
    const uses = this.pending.get(site) ?? [];
    const slots = this.#slotsOf(site);
    const guarded = this.#isGuarded(site);
    const rule = ruleFor(uses);
    const review = (
      reason: string,
      obstacle?: Declined,
      settledBy: Verdict["settledBy"] = [],
    ): Verdict => verdict("needs-review", reason, { rule, settledBy, ...obstacle?.details });
    const barred = this.barred.get(site);
    if (barred !== undefined) return review(barred);
    const rewriteAll = (): Rewrite[] => slots.map(([slot, own]) => this.#rewriteAt(slot, own));
    if (guarded && !(this.run.policy.guard && attempt(rewriteAll))) {
      const { settledBy, obstacle } = this.#settlers(slots);
      const reason = explainGuard(uses) + (obstacle ? `, and ${obstacle.message}` : "");
      return review(reason, obstacle, settledBy);
    }
    try {
      const rewrites = rewriteAll();
      const partner = this.#partnerLeftBehind(site, failed);
      if (partner)
        throw new Declined(
          `it shares its request with the setting at ${this.run.locate(partner.anchor)}, which stays as it is`,
        );
      if (rewrites.some(({ inPlace }) => inPlace) && !rewrites.every(({ inPlace }) => inPlace))
        throw new Declined("the requests that share it would each need it changed in another way");
      const moves = uses.flatMap((use) => retargetEdits(use, moving, this.run));
      const moved = membersOf(uses).flatMap(({ id, movedFrom }) =>
        movedFrom ? [`moved from ${movedFrom.id} to ${id}`] : [],
      );
      return verdict(
        guarded ? "guarded" : "migrated",
        [...new Set([...moved, ...rewrites.map(({ why }) => why)])].join("; "),
        {
          rule,
          edits: [...rewrites.flatMap(({ edits }) => edits), ...moves],
          effort: rewrites[0]?.effort,
          notes: rewrites.length ? notesFor(uses, guarded, !this.run.policy.effort) : [],
          staysManual:
            guarded || slots.length < new Set(site.requests.map(({ slot }) => slot)).size,
        },
      );
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      return review(error.message, error);
    }
  }

  /** One site's failure can undo another's edit, so this goes round until none fails anew. */
  verdicts(): Map<ScannedSite, Verdict> {
    const failed = new Map<ScannedSite, Verdict>();
    for (;;) {
      const alive = [...this.pending].filter(([site]) => !failed.has(site));
      const movers = groupBy(
        alive.flatMap(([, uses]) =>
          uses.flatMap((use) => movedNodes(use).map((node) => ({ node, use }))),
        ),
        ({ node }) => node,
      );
      // An id that a setting which stays manual is sent with must stay too.
      const stuck = new Set(
        [...failed.keys()].flatMap((site) => this.pending.get(site)?.flatMap(movedNodes) ?? []),
      );
      const moving = (node: Expression): Use[] =>
        stuck.has(node) ? [] : (movers.get(node)?.map(({ use }) => use) ?? []);
      const planned = new Map(alive.map(([site]) => [site, this.#plan(site, moving, failed)]));
      const newlyFailed = [...planned].filter(([, { edits }]) => !edits.length);
      if (!newlyFailed.length) return new Map([...failed, ...planned]);
      for (const [site, result] of newlyFailed) failed.set(site, result);
    }
  }
}
