/** Turns a manual setting into an adaptive one: where it stands, or as a copy beside it. */

import { PLAIN_CONSTRUCTORS } from "../dialects/constructors.js";
import type { Code, MemberCode } from "../languages/core/edits.js";
import type { Entry, Expression } from "../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../languages/core/tree.js";
import { dottedName } from "../analysis/idioms.js";
import { moduleOf } from "../analysis/names/program.js";
import { isPure } from "../analysis/purity.js";
import { type Setting, entryOf } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { Declined } from "./assessment.js";
import { type Attachment, type Draft, isInline } from "./attachment.js";
import { entry, record, source, value } from "../edits/code.js";
import { partsOfCode } from "../edits/code-parts.js";
import { needsExactStrings } from "./effort-level.js";
import { followingTypes, twinOf } from "./setting-types.js";

const SUMMARIZED = "summarized";

/** The display to add, since newer models leave the thinking text blank unless asked. */
export function displayFor({ run, guarded, models }: Attachment): string | undefined {
  const blank = guarded || models.some(({ defaultDisplay }) => defaultDisplay !== SUMMARIZED);
  return run.policy.display && blank ? SUMMARIZED : undefined;
}

/** Throws unless the setting is a plain record, or a constructor that is known. */
export function checkSetting({ node, record: keys, typed }: Setting): void {
  if (typed?.setting.hasOtherKeys)
    throw new Declined("its constructor sets more than a budget, and that would be lost");
  if (keys?.members.some((member) => member.kind === "spread" || keyOf(member) === undefined)) {
    throw new Declined("it takes keys from elsewhere, which may include a budget");
  }
  const builder = node.kind === "call" ? dottedName(node.callee) : keys?.typeName;
  if (
    !typed &&
    builder &&
    !/^(dict$|map\[|(\w+\.)*(Map|Dictionary)\b)/.test(builder) &&
    !PLAIN_CONSTRUCTORS.test(builder)
  ) {
    throw new Declined(`it is built by ${builder}, which may have no adaptive form`);
  }
}

function addedMembers(
  { record: keys, display: own }: Setting,
  attachment: Attachment,
  draft: Draft,
  exact: boolean,
): MemberCode[] {
  const display = own ? undefined : displayFor(attachment);
  const like = entryOf(keys, "type")?.value;
  return [
    ...(display ? [entry("display", value(display, like, exact))] : []),
    ...draft.inside.map(({ key, value: code }) => entry(key, code)),
  ];
}

export function rewriteInPlace(site: ScannedSite, attachment: Attachment, draft: Draft): void {
  const { setting } = site;
  const { node, typed } = setting;
  draft.edits.push(...followingTypes(site, !!displayFor(attachment)));
  if (typed) rewriteConstructor(node, typed, attachment, draft);
  else rewriteRecord(setting, attachment, draft);
}

function rewriteConstructor(
  node: Expression,
  typed: NonNullable<Setting["typed"]>,
  attachment: Attachment,
  draft: Draft,
): void {
  const code = typed.spelling.adaptive(typed.setting, displayFor(attachment), moduleOf(node));
  const { slot, dialect } = attachment;
  const key = dialect.thinking.at(-1) ?? "";
  if (typed.setting.key && slot.kind === "assignment") {
    const target = unwrap(slot.target);
    if (target.kind !== "access")
      throw new Declined("the builder that it is set on cannot be named again");
    const statement = {
      kind: "assignment",
      target: { kind: "access", object: source(target.object), key, notation: target.notation },
      value: code,
      setter: true,
    } as const;
    return void draft.edits.push({
      kind: "replace-statement",
      statement: slot,
      code: [statement],
    });
  }
  if (typed.setting.key && slot.kind === "entry")
    draft.edits.push({ kind: "rename", entry: slot, key });
  draft.edits.push({ kind: "replace", node, code });
}

function rewriteRecord(setting: Setting, attachment: Attachment, draft: Draft): void {
  const { node, record: keys } = setting;
  const type = entryOf(keys, "type") as Entry;
  const budget = entryOf(keys, "budget_tokens");
  const literal = unwrap(type.value);
  if (!isInline(attachment) && draft.inside.some(({ value: code }) => code.kind !== "value")) {
    throw new Declined("its effort belongs inside it, and is only known where the request is made");
  }
  if (
    setting.budget &&
    !isPure(setting.budget) &&
    !partsOfCode(draft).sources.includes(setting.budget)
  )
    throw new Declined("working out its budget has side effects, which would be lost");
  draft.edits.push({
    kind: "replace",
    node: literal,
    code: value("adaptive", literal.kind === "literal" ? literal : undefined),
  });
  const members = addedMembers(setting, attachment, draft, type.value.kind === "wrapper");
  if (budget) draft.edits.push({ kind: "remove", node: budget });
  if (keys && members.length)
    draft.edits.push({
      kind: "add",
      record: keys,
      after: budget && budget.start > type.start ? budget : type,
      members,
    });
  const twin = node.kind === "call" ? twinOf(dottedName(node.callee), node) : undefined;
  if (node.kind === "call" && twin)
    draft.edits.push({
      kind: "replace",
      node: node.callee,
      code: { kind: "verbatim", text: twin.name, needs: twin.needs },
    });
}

/** A new adaptive setting with the other keys of the manual one. */
export function adaptiveCopy(attachment: Attachment, draft: Draft): Code {
  const settings = attachment.sites.map(({ setting }) => setting);
  const [{ setting }] = attachment.sites;
  const others = (one: Setting): Entry[] =>
    (one.record?.members ?? []).filter(
      (member): member is Entry =>
        member !== entryOf(one.record, "type") && member !== entryOf(one.record, "budget_tokens"),
    );
  const summary = (one: Setting): string =>
    others(one)
      .map((member) => `${keyOf(member)} ${String(literalValue(member.value) ?? member.start)}`)
      .join();
  const movable =
    (isInline(attachment) && settings.length === 1) ||
    others(setting).every((member) => literalValue(member.value) !== undefined);
  if (!movable || settings.some((one) => summary(one) !== summary(setting))) {
    throw new Declined("it has other keys, which cannot be repeated where the request is made");
  }
  const exact = needsExactStrings(attachment) || !isInline(attachment);
  const like = entryOf(setting.record, "type")?.value;
  return record([
    entry("type", value("adaptive", like && unwrap(like), exact)),
    ...others(setting).map((member) => {
      const constant = literalValue(member.value);
      return entry(
        keyOf(member) ?? "",
        constant === undefined ? source(member.value) : value(constant, undefined, exact),
      );
    }),
    ...addedMembers(setting, attachment, draft, exact),
  ]);
}
