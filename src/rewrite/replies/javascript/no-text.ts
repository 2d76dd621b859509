/** What a read does with the `undefined` that a search gives for a reply without text. */

import { conditionsOf } from "../../../analysis/control.js";
import { consequences } from "../../../analysis/forward/route.js";
import { textOf } from "../../../analysis/names/program.js";
import { verbatim } from "../../../edits/code.js";
import type { Edit } from "../../../languages/core/edits.js";
import type { Access, Expression } from "../../../languages/core/forms.js";
import { unwrap } from "../../../languages/core/tree.js";
import type { BlockUse } from "../../../scanner/replies/block-uses.js";
import { type TextPick, type TextRead, isBehindTest, replace } from "../read.js";
import { isOptional } from "./search.js";

/** `content[0].text` with no further step. For a block without text it gave `undefined`. */
export function lastRead({ node, index }: TextPick): Access | undefined {
  const { parent } = node;
  const isLast =
    parent?.kind === "access" && parent.notation === "dot" && parent.parent?.kind !== "access";
  return isLast && index === 0 ? parent : undefined;
}

/** Whether `undefined` may stand for a block that is not text, once its tests say `?.`. */
export function copesWithNothing(read: TextRead): boolean {
  const [first] = read.picks;
  const copes = ({ place, node, does }: BlockUse): boolean => {
    if (does === "test") return !!typeRead({ place, node, does });
    const { parent } = place;
    const isStored = parent?.kind === "declaration" && !parent.type && place === first.node;
    const isTruth =
      parent?.kind === "not" ||
      (parent?.kind === "binary" && parent.operator === "and" && parent.left === place);
    return isStored || isTruth || isOptional(place) || isBehindTest(place, read, true);
  };
  return read.picks.every(({ uses }) => uses.every(copes));
}

/** The `block.type` in a test. */
export function typeRead({ place }: BlockUse): Expression | undefined {
  const { parent } = place;
  const isPlain = parent?.kind === "access" && parent.notation === "dot";
  return isPlain && unwrap(parent.object) === place ? parent : undefined;
}

export function madeOptional(test: BlockUse): Edit[] {
  const type = typeRead(test);
  const isThere = conditionsOf(test.place)
    .flatMap(consequences)
    .some(({ test: truth, holds }) => holds && textOf(truth) === textOf(test.place));
  if (!type || isThere || isOptional(test.place)) return [];
  return [replace(type, verbatim(`${textOf(test.place)}?.type`))];
}

/** Whether a first block without text got through this read, where `undefined` would not. */
export function needsSomeBlock({ index, uses }: TextPick): boolean {
  const failsAnyway = ({ node }: BlockUse): boolean =>
    node.parent?.kind === "access" && !isOptional(node);
  return (
    index === 0 &&
    uses.some((use) => use.does === "read" && !isOptional(use.place) && !failsAnyway(use))
  );
}
