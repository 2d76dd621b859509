import type { Block, ClassForm, FunctionForm, Node } from "../../../languages/core/forms.js";
import { enclosing } from "../../../languages/core/tree.js";
import type { Binding } from "../../names/bindings.js";
import { moduleOf } from "../../names/program.js";
import type { Value } from "../values.js";
import type { Path } from "./path.js";

/** A function, or the top level of a module. */
export type Owner = FunctionForm | Block;

/** One run of an owner's code. */
export interface Scope {
  path: Path;
  owner: Owner;
  variables: Map<Binding, Value>;
  /** The object of a method. Absent when the method is not run for any one object. */
  self?: Value;
  /** The run in which a closure was made. */
  parent?: Scope;
  /** The key of the innermost loop's item. */
  loopKey?: Value;
}

export function ownerOf(node: Node): Owner {
  return enclosing(node, "function") ?? moduleOf(node).body;
}

export function bodyOf(owner: Owner): Block {
  return owner.kind === "function" ? owner.body : owner;
}

export function newScope(path: Path, owner: Owner | ClassForm, rest?: Partial<Scope>): Scope {
  return {
    path,
    owner: owner.kind === "class" ? ownerOf(owner) : owner,
    variables: new Map(),
    ...rest,
  };
}
