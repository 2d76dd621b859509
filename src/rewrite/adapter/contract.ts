/** What each language gives to have its sends adapted. `wrap.ts` does the rest. */

import type { Code, Edit, Needed, Splice } from "../../languages/core/edits.js";
import type { Expression } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import type { EffortThresholds } from "../../models/effort.js";
import type { Policy } from "../../policy.js";
import type { Project } from "../../project/project.js";
import type { Send } from "../../scanner/sends/send.js";
import type { Obstacle } from "../obstacle.js";
import type { Existing } from "./existing.js";
import type { Blueprint } from "./generate.js";

export interface AdapterOptions {
  policy: Policy;
  project: Project;
  /** The policy's, unless the package has a table of levels. */
  thresholds: EffortThresholds;
  /** The smallest budget of that table's level `max`, for an adapter that `knowsMax`. */
  maxFrom?: number;
  /** Leave Claude 4.6 alone, where a budget still works. */
  sparesDeprecated: boolean;
}

/** A call of the adapter's function `name` on an expression. */
export interface Wrap {
  node: Expression;
  name: string;
  /** The parts of the template that it needs. */
  parts: string[];
  /** A second argument: the model, for a request that does not name it. */
  model?: Expression;
  /** Further arguments. */
  more?: Code[];
  /** Its edits, where they are not just the call. */
  spell?(callee: Callee): Edit[];
}

export type Step = Wrap | Obstacle;

export const isWrap = (step: Step): step is Wrap => "parts" in step;

/** A function of the adapter as a file names it, and what the file must import for that. */
export interface Callee {
  text: string;
  needs?: Needed[];
}

/** How one file calls an adapter. `inlined` is all of the adapter, if this edit writes it there. */
export interface Reach {
  callee(wrap: Wrap, inlined?: string): Callee;
  /** Imports that no callee brings with it. */
  imports?(inlined?: string): Splice[];
  /** The file imports it already. */
  isInUse?: boolean;
}

/** The place of an adapter, old or new: a file of its own, or its one user's. */
export interface Home {
  path: string;
  /** Given all the parts that it will have. */
  blueprint(parts: string[]): Blueprint;
  /** `undefined` if the file has no way to call it. */
  reach(module: Module): Reach | undefined;
  /** Puts a new inline adapter into its file, if not as a paragraph at the end. */
  insert?(code: string): Splice[];
}

export interface Adapter {
  /** Its template has the flag `max`. Otherwise a budget is `high` at most. */
  knowsMax?: boolean;
  /** Whether it adapts the requests in a raw batch body. */
  takesBatches?: boolean;
  /** The wraps that put the send through the adapter, and all that stands in their way. */
  stepsOf(send: Send, options: AdapterOptions, existing?: Existing): Step[];
  /** The edits of every wrap, where they are not just the call. */
  spell?: (wrap: Wrap, callee: Callee) => Edit[];
  /** `user` is a file that may call it, and whose style it keeps. */
  homeOf(existing: Existing, project: Project, user: Module): Home;
  /** A new place that at least one of the files reaches. `earlier` new ones serve other files. */
  newHome(modules: [Module, ...Module[]], project: Project, earlier: Home[]): Home;
}
