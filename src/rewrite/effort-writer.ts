/** The few ways in which the effort is written into a draft. */

import type { Code } from "../languages/core/edits.js";
import type { Assignment, Entry, Expression, Node, RecordForm } from "../languages/core/forms.js";
import { unwrap } from "../languages/core/tree.js";
import { moduleOf } from "../analysis/names/program.js";
import { isPure } from "../analysis/purity.js";
import type { Source } from "../analysis/backward/trace.js";
import { Declined } from "./assessment.js";
import { type Attachment, type Draft, type SentAt, effortKeys, writtenIn } from "./attachment.js";
import { choose, entry, membersWhen, record, source, spread } from "../edits/code.js";
import type { EffortChoice } from "./effort-choice.js";
import { isAlwaysRecord, mayProvide } from "./existing-effort.js";
import { inSameModule } from "./nodes.js";
import { belongsOnlyTo } from "./ownership.js";
import { recordNotation, writesLogic } from "./traits.js";

export class EffortWriter {
  /** The key beside `thinking`: the effort itself, or the record that holds it. */
  readonly outer: string;
  /** The key of the effort in that record. */
  readonly inner: string | undefined;
  /** An effort that the user's code may set must win over the new one. */
  readonly yields: boolean;

  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
    readonly sentAt: SentAt,
    readonly choice: EffortChoice,
  ) {
    const [outer = "", inner] = effortKeys(attachment.dialect);
    this.outer = outer;
    this.inner = inner;
    this.yields = writtenIn(attachment, ({ effort }) => [effort]).some(mayProvide);
  }

  /** Where the requests write the record that holds the effort. */
  holdersWritten(exhaustive = false): Source[] {
    return writtenIn(this.attachment, ({ effort }) => [effort.slice(0, -1)], exhaustive);
  }

  decline(why: string): never {
    throw new Declined(
      `${this.outer} ${why}, and the effort cannot be merged into it safely; set the effort there and run again`,
    );
  }

  /** The value of the outer key, over the records that it must keep. */
  holder(place: Node, kept: Code[] = []): Code {
    const [{ setting }] = this.attachment.sites;
    const { typed } = setting;
    if (!this.inner) return this.choice.at(place);
    if (typed && this.choice.level && !kept.length)
      return typed.spelling.effortHolder(this.choice.level, typed.setting, moduleOf(place));
    if (typed) this.decline("is set elsewhere");
    const [own, others] = [entry(this.inner, this.choice.at(place)), kept.map(spread)];
    return record(this.yields ? [own, ...others] : [...others, own]);
  }

  writeBeside(kept: Code[] = []): void {
    this.draft.beside.push({
      key: this.outer,
      value: this.holder(this.attachment.slot, kept),
    });
  }

  /** Adds the effort to a record that the user's code sets. */
  addInto(found: Source, provider: Entry | Assignment | undefined, key = this.inner): void {
    if (
      !provider ||
      !key ||
      !inSameModule(provider, this.attachment.slot) ||
      !belongsOnlyTo(provider, this.attachment)
    )
      this.decline("is shared with other requests");
    const test = this.sentAt(provider);
    const own = entry(key, this.choice.at(provider));
    const literal = unwrap(provider.value);
    const isBuilt = literal.kind === "record" && (isLiteralRecord(literal) || !test);
    if (isBuilt) {
      const after = this.yields ? undefined : literal.members.at(-1);
      return void this.draft.edits.push({
        kind: "add",
        record: literal,
        after,
        members: membersWhen(test, [own]),
      });
    }
    if (!writesLogic(provider) || (test && !isPure(provider.value)))
      this.decline("is set to a value that is not in view");
    const theirs = source(provider.value);
    const spreadable = recordNotation(provider) === "dot" || isAlwaysRecord(found);
    const kept = spread(
      spreadable ? theirs : { kind: "binary", operator: "or", left: theirs, right: record([]) },
    );
    const code = choose(test, record(this.yields ? [own, kept] : [kept, own]), theirs);
    this.draft.edits.push({ kind: "replace", node: provider.value, code });
  }
}

export const isLiteralRecord = (node: Expression): node is RecordForm =>
  node.kind === "record" && node.notation === "literal";
