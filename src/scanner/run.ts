import type { Node } from "../languages/core/forms.js";
import type { Policy } from "../policy.js";
import type { Project } from "../project/project.js";
import type { Request } from "./requests/request.js";
import type { Survey } from "./survey.js";

/** What the scanner, the rewrite and the rules may ask of the run that they are part of. */
export interface Run {
  policy: Policy;
  project: Project;
  survey: Survey;
  /** Whether run-time code may be added: a branch, or the adapter. */
  guard: boolean;
  /** `file:line` */
  locate(node: Node): string;
  /** The ids in an `adaptive-thinking-model` comment at this place. */
  statedModels(place: Node): string[] | undefined;
  /** The new ids of a move that may get to the request by a way that is not in view. */
  movedIds(request: Request): string[];
  /** Whether the config, or a comment at one of the places, turns the rule off. */
  isSilenced(rule: string, places: Node[]): boolean;
}
