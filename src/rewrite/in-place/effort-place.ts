/** Puts the effort where the request keeps it. */

import { type Source, providerOf, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { statementOf } from "../../analysis/control.js";
import { moduleOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { type Dialect, type Path, isOption } from "../../dialects/dialect.js";
import { entry, membersWhen, record } from "../../edits/code.js";
import type { Code } from "../../languages/core/edits.js";
import type { Node } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import { isWritten } from "../../scanner/requests/request.js";
import { holdsSomething, isOutOfView } from "../../scanner/requests/values.js";
import { decline } from "../obstacle.js";
import {
  type Attachment,
  type Draft,
  effortKeys,
  goesOnlyWithSite,
  writtenIn,
} from "./attachment.js";
import type { EffortChoice } from "./effort-choice.js";

const effortPaths = ({ effort, otherEfforts = [] }: Dialect): Path[] => [effort, ...otherEfforts];

const mayProvide = (one: Source): boolean => isWritten(one) || isOutOfView(one);

/** Whether the user's code sets an effort on every path. */
export function isEffortSet(attachment: Attachment): boolean {
  return effortPaths(attachment.dialect).some((path) =>
    writtenIn(attachment, () => [path]).every(holdsSomething),
  );
}

/** The record that holds the effort, or the effort itself where it has none. */
function holderPath(path: Path): Path {
  return isSameKey(path.at(-2), "output_config") ? path.slice(0, -1) : path;
}

function refuse(outer: string, why: string, at: Node): never {
  return decline("effort-unplaced", `${outer} ${why}`, at, "Set the effort there.");
}

function holderCode(
  { site, slot }: Attachment,
  inner: string,
  { level, code }: EffortChoice,
): Code {
  const { typed } = site.setting;
  return typed && level && !isOption(typed.spelling)
    ? typed.spelling.effortHolder(level, typed.setting, moduleOf(slot))
    : record([entry(inner, code)]);
}

export function placeEffort(attachment: Attachment, draft: Draft, choice: EffortChoice): void {
  const { slot, dialect, site } = attachment;
  const [outer = "", inner] = effortKeys(dialect);
  if (inner && isSameKey(outer, dialect.thinking.at(-1)))
    return void draft.inside.push({ key: inner, value: choice.code });

  const holders = effortPaths(dialect).map((path) =>
    writtenIn(attachment, () => [holderPath(path)], true),
  );
  const [only, another] = holders.flat().filter(mayProvide);
  const touch = site.flow.touches.find(
    ({ key, node }) => isSameKey(key, outer) && node.parent !== only?.node.parent,
  );
  if (touch) refuse(outer, "is used by other code", touch.node);
  if (!only) {
    // A keyword must not be given twice, even on a path that has no thinking.
    const owner =
      slot.parent?.kind === "record" && slot.parent.notation === "arguments"
        ? slot.parent
        : undefined;
    const twice = owner && traceWritten(owner, [outer], NOWHERE).find(isWritten);
    if (twice) refuse(outer, "is set on some paths only", twice.node);
    return void draft.beside.push({
      key: outer,
      value: inner ? holderCode(attachment, inner, choice) : choice.code,
    });
  }

  if (!isWritten(only)) refuse(outer, "may come from code that is not in view", only.node);
  const provider = providerOf(only);
  const literal = provider && unwrap(provider.value);
  const isAlways = effortPaths(dialect).some((path) =>
    writtenIn(attachment, () => [holderPath(path)]).every(isWritten),
  );
  const hasEffort = writtenIn(attachment, effortPaths).some(mayProvide);
  if (!provider || literal?.kind !== "record" || another || !isAlways || hasEffort || !inner)
    refuse(outer, "is set in a way that the effort cannot be added to", only.node);
  const isBeside = provider.kind === "entry" && provider.parent === slot.parent;
  const isShared = !isBeside && (!!draft.test || !goesOnlyWithSite(provider, attachment));
  const isOutOfReach = !choice.level && statementOf(provider) !== statementOf(slot);
  if (isShared || isOutOfReach || (draft.test && literal.notation !== "literal"))
    refuse(outer, "also serves requests without this setting", provider);
  const members = membersWhen(draft.test, [entry(inner, choice.code)]);
  draft.edits.push({ kind: "add", record: literal, after: literal.members.at(-1), members });
}
