import { isEnum } from "../../analysis/names/data-classes.js";
import { homeOf } from "../../analysis/names/program.js";
import type { Edit } from "../../languages/core/edits.js";
import type { Expression, Node, Span } from "../../languages/core/forms.js";
import { enclosing } from "../../languages/core/tree.js";
import type { Model } from "../../models/catalogue.js";
import type { Request } from "../../scanner/requests/request.js";
import type { Run } from "../../scanner/run.js";
import type { Obstacle } from "../obstacle.js";

/** A place in a file's own text. The path is absolute. */
export interface Place extends Span {
  path: string;
}

/** One place that gives requests their model, and what `--target-model` makes of it. */
export interface Move {
  place: Place;
  /** Absent for a value in a settings file, which no parser reads. */
  node?: Expression;
  /** The key that a settings file gives the value. */
  key?: string;
  /** The whole id, as the requests get it. */
  from: string;
  /** Absent when the new model's spelling is not known. */
  to?: string;
  /** The edit of the node, or else the text for the place. */
  change?: Edit | string;
  /** The requests that are seen to get it. */
  requests: Set<Request>;
  /** Those whose model is out of view, and may be this one. */
  presumed: Set<Request>;
  /** The calls that get it as their model, and are no known send. */
  unchecked: Expression[];
  obstacles: Obstacle[];
}

export function modelNamed(id: string | undefined, { policy }: Run): Model | undefined {
  const identity = policy.catalogue.identify(id ?? "");
  return identity.kind === "claude" ? identity.model : undefined;
}

export const MOVE_RULE = "target-model";

export function placeOf(node: Node): Place {
  const { file, region } = homeOf(node);
  return {
    path: file.path,
    start: region.toFileOffset(node.start),
    end: region.toFileOffset(node.end),
  };
}

export const nodeOf = ({ send, root }: Request): Expression => send?.node ?? root;

export function isEnumMember({ node }: Move): boolean {
  const owner = node && enclosing(node, "class");
  return !!owner && isEnum(owner);
}
