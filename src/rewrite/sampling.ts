/** Takes the sampling values that an adaptive request must not carry out of it. */

import type { Path } from "../dialects/dialect.js";
import type { Assignment, Entry, Expression, Node } from "../languages/core/forms.js";
import { childrenOf, keyOf, someBelow, unwrap, wrapped } from "../languages/core/tree.js";
import { assignmentTo, bindingOf } from "../analysis/names/bindings.js";
import { statementOf } from "../analysis/control.js";
import { rootOf } from "../analysis/forward/variables.js";
import { lookupOn } from "../analysis/idioms.js";
import { isSameKey } from "../analysis/paths.js";
import { isPure } from "../analysis/purity.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, providerOf, traceWritten } from "../analysis/backward/trace.js";
import { Declined, attempt } from "./assessment.js";
import {
  type Attachment,
  type Draft,
  type SentAt,
  objectOf,
  omittedIn,
  writtenIn,
} from "./attachment.js";
import { choose, membersWhen, source, value } from "../edits/code.js";
import { Deleter } from "./deletion.js";
import { inSameFunction, inSameModule, isAloneInBlock } from "./nodes.js";
import { belongsOnlyTo } from "./ownership.js";
import { staysBehind } from "./reuse.js";
import { passesThrough } from "./routes.js";
import { SAMPLING_KEYS, type SamplingKey, mustGo } from "./sampling-values.js";
import { isTypeChecked, recordNotation, writesLogic } from "./traits.js";

type Fate = "dropped" | "deleted";

export class SamplingRemover {
  /** The keys that the adaptive form has lost. */
  readonly removed: SamplingKey[] = [];
  readonly #fates = new Map<Node, Fate>();

  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
    readonly sentAt: SentAt,
  ) {}

  remove(): void {
    const { attachment } = this;
    for (const key of SAMPLING_KEYS) {
      for (const [at, path] of attachment.dialect.sampling[key].entries()) {
        const find = (exhaustive: boolean, uses = attachment.uses): Source[] =>
          writtenIn(
            { ...attachment, uses },
            ({ sampling }) => sampling[key].slice(at, at + 1),
            exhaustive,
          ).filter(isWritten);
        if (!find(false).some((one) => mustGo(key, one, attachment.models))) continue;
        this.#checkUnread(key);
        // A write between two sendings reaches only the second, or in a loop only the next pass.
        for (const use of attachment.uses) {
          const { root } = use.request;
          const sources = find(true, [use]).filter((one) => mustGo(key, one, attachment.models));
          const carried = sources.filter(
            ({ node }) => node.start > root.end && inSameFunction(node, root),
          );
          const reaching = sources.filter((one) => !carried.includes(one));
          for (const group of [reaching, ...carried.map((one) => [one])])
            this.#removeAll(group, key, path);
        }
        this.removed.push(key);
      }
    }
  }

  #decline(key: SamplingKey, node: Node): never {
    throw new Declined(
      `${key} (${this.attachment.run.locate(node)}) would be rejected with adaptive thinking, and cannot be left out for this request alone; remove it and run again`,
    );
  }

  #checkUnread(key: SamplingKey): void {
    const { sites, slot, run } = this.attachment;
    const read = sites
      .flatMap(({ flow }) => flow.touches)
      .find(
        (touch) =>
          !touch.writes &&
          touch.node.kind !== "call" &&
          isSameKey(touch.key, key) &&
          passesThrough(touch, slot),
      );
    if (read)
      throw new Declined(
        `later code reads ${key} (${run.locate(read.node)}), which the adaptive request must not carry`,
      );
  }

  /** `sources` are latest first. A deletion takes care of every write before it. */
  #removeAll(sources: Source[], key: SamplingKey, path: Path): void {
    for (const [at, one] of sources.entries()) {
      const provider = providerOf(one) ?? one.node;
      const fate = this.#fates.get(provider) ?? this.#removeOne(one, key, path, at === 0);
      this.#fates.set(provider, fate);
      if (fate === "deleted") return;
    }
  }

  #removeOne(one: Source, key: SamplingKey, path: Path, isLast: boolean): Fate {
    const provider = providerOf(one) ?? one.node;
    if (this.#dropLiteral(provider, isLast)) return "dropped";
    if (new Deleter(this.attachment, this.draft, this.sentAt).delete(one, path)) return "deleted";
    if (provider.kind !== "entry" || !this.#leaveOut(provider)) this.#decline(key, provider);
    return "dropped";
  }

  #isOwn(provider: Node): provider is Entry | Assignment {
    const writes =
      provider.kind === "entry" ||
      (provider.kind === "assignment" &&
        !provider.operator &&
        provider.parent?.kind === "block" &&
        typeof rootOf(provider.target)?.keys.at(-1) === "string");
    return (
      writes &&
      !staysBehind(provider) &&
      inSameModule(provider, this.attachment.slot) &&
      belongsOnlyTo(provider, this.attachment)
    );
  }

  /** Removes a write that only the adaptive form gets, or moves it to the manual form. */
  #dropLiteral(provider: Node, isLast: boolean): boolean {
    const { slot, guarded } = this.attachment;
    if (!this.#isOwn(provider)) return false;
    const constant = unwrap(provider.value).kind === "literal";
    if (guarded) {
      const fixed = provider.kind === "entry" ? isPure(provider.value) : constant;
      const movable =
        provider.parent === slot.parent && fixed && isLast && !this.#isReplacedBetween(provider);
      if (movable) this.draft.manualOnly.push(provider);
      return movable;
    }
    const alone = isAloneInBlock(provider);
    const removable =
      !alone &&
      (constant || (provider.kind === "entry" && slot.kind === "entry" && isPure(provider.value)));
    if (!removable || attempt(() => this.sentAt(provider) ?? "always") !== "always") return false;
    this.draft.edits.push({ kind: "remove", node: provider });
    return true;
  }

  /** Whether something between the provider and the slot may write the key, or end the request. */
  #isReplacedBetween(provider: Entry | Assignment): boolean {
    const { slot } = this.attachment;
    const [from, to] = provider.start < slot.start ? [provider, slot] : [slot, provider];
    const between = childrenOf(slot.parent as Node).filter(
      (node) => node && node.start >= from.end && node.end <= to.start,
    );
    const object = provider.kind === "assignment" ? objectOf(provider) : undefined;
    const binding = object && rootOf(object)?.binding;
    const usesWhole = (node: Node): boolean =>
      !!binding && bindingOf(node) === binding && !lookupOn(wrapped(node as Expression));
    const interferes = (node: Node): boolean =>
      node.kind === "return" ||
      usesWhole(node) ||
      (node.kind === "access" &&
        SAMPLING_KEYS.some((key) => isSameKey(keyOf(node), key)) &&
        !!assignmentTo(node));
    return between.some(
      (node) =>
        node?.kind === "spread" || (!!node && node.kind !== "entry" && someBelow(node, interferes)),
    );
  }

  /** Keeps an entry for every request but the adaptive one. */
  #leaveOut(provider: Entry): boolean {
    const { slot } = this.attachment;
    const test =
      this.#isOwn(provider) && writesLogic(slot) ? attempt(() => this.sentAt(provider)) : undefined;
    if (!test) return this.#blankOut(provider);
    const omitted = omittedIn(provider.parent, this.attachment);
    this.draft.edits.push(
      omitted
        ? {
            kind: "replace",
            node: provider.value,
            code: choose(test, omitted, source(provider.value)),
          }
        : {
            kind: "replace-member",
            member: provider,
            members: membersWhen(test, [], [{ kind: "source", node: provider }]),
          },
    );
    return true;
  }

  /** JavaScript sends no key whose value is `undefined`, so that hides one from an earlier spread. */
  #blankOut(provider: Entry): boolean {
    const { slot, uses } = this.attachment;
    const key = keyOf(provider);
    const spreads = uses
      .flatMap(({ request }) =>
        request.dialect.sampling.temperature.length
          ? traceWritten(
              request.root,
              [...request.dialect.thinking.slice(0, -1), key ?? ""],
              request.context,
              true,
            )
          : [],
      )
      .filter(({ node }) => node === provider.value);
    const before =
      spreads.length > 0 &&
      spreads.every(({ trail }) =>
        trail.some(
          (step) =>
            step.kind === "spread" &&
            statementOf(step) === statementOf(slot) &&
            step.end <= slot.start,
        ),
      );
    if (!key || slot.kind !== "entry" || recordNotation(slot) !== "dot" || !before) return false;
    if (
      isTypeChecked(slot) &&
      !this.attachment.guarded &&
      uses.some(({ request }) => request.confirmed)
    )
      return false;
    this.draft.beside.push({ key, value: value(undefined) });
    return true;
  }
}
