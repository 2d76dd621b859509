/** Turns a manual setting into an adaptive one: where it stands, or as a copy beside it. */

import { dottedName } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isPure } from "../../analysis/purity.js";
import { PLAIN_CONSTRUCTORS } from "../../dialects/constructors.js";
import { isOption } from "../../dialects/dialect.js";
import { entry, record, source, value } from "../../edits/code.js";
import type { Code, MemberCode } from "../../languages/core/edits.js";
import type { Entry, Expression } from "../../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../../languages/core/tree.js";
import { type Setting, entryOf } from "../../scanner/sites/settings.js";
import { decline } from "../obstacle.js";
import { type Attachment, type Draft, isInline } from "./attachment.js";
import { PLAIN_TYPE } from "./declared-types.js";
import { needsExactStrings } from "./effort-choice.js";
import { followingTypes, twinOf } from "./setting-types.js";

export const SUMMARIZED = "summarized";

/** Throws unless the setting is a plain record, or a constructor that is known. */
export function checkSetting({ type, node, record: keys, typed, budget }: Setting): void {
  const refuse = (message: string): never => decline("setting-indirect", message, node);
  if (type === "varying") refuse("it is put together at run time");
  if (typed?.setting.hasOtherKeys)
    refuse(
      isOption(typed.spelling)
        ? "it is not a plain budget"
        : "its constructor sets more than a budget",
    );
  if (keys?.members.some((member) => member.kind === "spread" || keyOf(member) === undefined))
    refuse("it takes keys from elsewhere, which may include a budget");
  if (budget && !isPure(budget)) refuse("working out its budget may have side effects");
  const builder = node.kind === "call" ? dottedName(node.callee) : keys?.typeName;
  if (!typed && builder && !PLAIN_TYPE.test(builder) && !PLAIN_CONSTRUCTORS.test(builder))
    decline("type-refuses", `it is built by ${builder}, which may have no adaptive form`, node);
}

function addedMembers(
  setting: Setting,
  draft: Draft,
  display: boolean,
  exact: boolean,
): MemberCode[] {
  const like = entryOf(setting.record, "type")?.value;
  return [
    ...(display && !setting.display ? [entry("display", value(SUMMARIZED, like, exact))] : []),
    ...draft.inside.map(({ key, value: code }) => entry(key, code)),
  ];
}

export function rewriteInPlace(attachment: Attachment, draft: Draft, display: boolean): void {
  const { site } = attachment;
  const { node, typed } = site.setting;
  draft.edits.push(...followingTypes(site, display));
  if (typed) rewriteConstructor(node, typed, attachment, draft, display);
  else rewriteRecord(site.setting, draft, display);
}

function rewriteConstructor(
  node: Expression,
  typed: NonNullable<Setting["typed"]>,
  attachment: Attachment,
  draft: Draft,
  display: boolean,
): void {
  if (isOption(typed.spelling)) {
    const effort = draft.inside[0]?.value;
    const edits = typed.spelling.rewrite?.(typed.setting, effort, display ? SUMMARIZED : undefined);
    return void draft.edits.push(...(edits ?? []));
  }
  const code = typed.spelling.adaptive(
    typed.setting,
    display ? SUMMARIZED : undefined,
    moduleOf(node),
  );
  const { slot, dialect } = attachment;
  const key = dialect.thinking.at(-1) ?? "";
  if (typed.setting.key && slot.kind === "assignment") {
    const target = unwrap(slot.target);
    if (target.kind !== "access")
      decline("unwritable", "the builder that it is set on cannot be named again", slot);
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

function rewriteRecord(setting: Setting, draft: Draft, display: boolean): void {
  const { node, record: keys } = setting;
  const type = entryOf(keys, "type") as Entry;
  const budget = entryOf(keys, "budget_tokens");
  const literal = unwrap(type.value);
  draft.edits.push({
    kind: "replace",
    node: literal,
    code: value("adaptive", literal.kind === "literal" ? literal : undefined),
  });
  const members = addedMembers(setting, draft, display, type.value.kind === "wrapper");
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
export function adaptiveCopy(attachment: Attachment, draft: Draft, display: boolean): Code {
  const { setting } = attachment.site;
  if (isOption(setting.typed?.spelling))
    decline(
      "setting-indirect",
      "it is an option that can only be changed where it stands",
      setting.node,
    );
  const [type, budget] = ["type", "budget_tokens"].map((key) => entryOf(setting.record, key));
  const others = (setting.record?.members ?? []).filter(
    (member): member is Entry => member !== type && member !== budget,
  );
  const isRepeatable = ({ value: own }: Entry): boolean =>
    literalValue(own) !== undefined || (isInline(attachment) && isPure(own));
  if (!others.every(isRepeatable))
    decline(
      "setting-indirect",
      "it has other keys, which cannot be repeated in the request",
      setting.node,
    );
  const exact = needsExactStrings(setting) || !isInline(attachment);
  const repeated = others.map((member) => {
    const constant = literalValue(member.value);
    return entry(
      keyOf(member) ?? "",
      constant === undefined ? source(member.value) : value(constant, undefined, exact),
    );
  });
  const adaptive = entry("type", value("adaptive", type && unwrap(type.value), exact));
  return record([adaptive, ...repeated, ...addedMembers(setting, draft, display, exact)]);
}
