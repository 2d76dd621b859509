/** Classes with no constructor of their own, whose arguments become their fields. */

import type { Call, ClassForm } from "../../languages/core/forms.js";
import { memo } from "../../util/memo.js";
import { dottedName } from "../idioms.js";
import { fieldOf } from "./bindings.js";
import { targetOf } from "./calls.js";
import { textOf } from "./program.js";

interface DataClass {
  /** In the order in which they take arguments. */
  fields: string[];
  /** Its fields keep the values that they are given. */
  frozen: boolean;
}

const MAKES_FIELDS = /(^|\.)(dataclass|define|frozen|NamedTuple|BaseModel|Struct)$/;
const CHANGES_FIELDS = /__post_init__|model_post_init|validator|__setattr__/;

const asDataClass = memo((owner: ClassForm): DataClass | undefined => {
  const { components } = owner;
  if (components && !fieldOf(owner, "constructor")) return { fields: components, frozen: false };
  const isPlain = owner.heritage.every((one) => MAKES_FIELDS.test(dottedName(one)));
  if (!owner.heritage.length || !isPlain || fieldOf(owner, "constructor")) return undefined;
  const fields = owner.members.flatMap((member) => {
    if (member.kind === "assignment") return member.type ? dottedName(member.target) : [];
    return member.kind === "declaration" && member.type ? (member.variables[0]?.name ?? []) : [];
  });
  const isFrozen = owner.heritage.some((one) =>
    /frozen(?!\s*=\s*False)|NamedTuple/.test(textOf(one)),
  );
  return { fields, frozen: isFrozen && !CHANGES_FIELDS.test(textOf(owner)) };
});

/** The data class that the call makes an instance of, if it does. */
export function dataClassOf(call: Call): DataClass | undefined {
  const target = targetOf(call);
  return target?.kind === "class" ? asDataClass(target) : undefined;
}

export const isEnum = ({ heritage }: ClassForm): boolean =>
  heritage.some((base) => dottedName(base).endsWith("Enum"));
