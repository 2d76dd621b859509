/** What the libraries share that take a budget as an option of their own. */

import { type Code, type Edit, Unspellable } from "../languages/core/edits.js";
import type { Assignment, Entry, Expression, Node } from "../languages/core/forms.js";
import { keyOf, literalValue, wrapped } from "../languages/core/tree.js";
import type { Dialect, Doubt, Path } from "./dialect.js";

type Option = Entry | Assignment;

export const NO_SAMPLING: Dialect["sampling"] = { temperature: [], top_p: [], top_k: [] };

export function nameOf(option: Node): string | undefined {
  if (option.kind === "entry") return keyOf(option);
  return option.kind === "assignment" && option.target.kind === "access"
    ? keyOf(option.target)
    : undefined;
}

/** The entry or the setter whose value the node is, if its name matches. */
export function optionGiven(node: Expression, name: RegExp): Option | undefined {
  const { parent } = node;
  const isValue =
    (parent?.kind === "entry" || parent?.kind === "assignment") && parent.value === node;
  return isValue && name.test(nameOf(parent) ?? "") && literalValue(node) !== null
    ? parent
    : undefined;
}

/** The options of that name in the same chain of calls, or in the same block of setters. */
export function optionsBeside({ parent }: Option, name: string): Option[] {
  const all: Node[] =
    parent?.kind === "record" ? parent.members : parent?.kind === "block" ? parent.statements : [];
  return all.filter((one): one is Option => nameOf(one) === name);
}

/** Puts other options in the place of the one whose value the node is. */
export function replaceOption(node: Expression, options: [name: string, value: Code][]): Edit {
  const { parent } = wrapped(node);
  if (parent?.kind === "entry") {
    const members = options.map(([key, value]) => ({ kind: "entry", key, value }) as const);
    return { kind: "replace-member", member: parent, members };
  }
  if (parent?.kind !== "assignment" || parent.target.kind !== "access") {
    throw new Unspellable("the builder that it is set on cannot be named again");
  }
  const object = { kind: "source", node: parent.target.object } as const;
  const code = options.map(([key, value]) => {
    const target = { kind: "access", object, key, notation: "dot" } as const;
    return { kind: "assignment", target, value, setter: true } as const;
  });
  return options.length > 0
    ? { kind: "replace-statement", statement: parent, code }
    : { kind: "remove", node: parent };
}

/** The keys of a request whose budget is under `option`. Its spelling writes the effort itself. */
export function optionKeys(
  ...option: Path
): Pick<Dialect, "thinking" | "effort" | "budgetKeys" | "betas"> {
  return { thinking: option, effort: [...option, "effort"], budgetKeys: [], betas: [] };
}

export function doubtAt(path: Path, reason: string): Doubt {
  return { code: "spelling-unconfirmed", reason, applies: (request) => !!request.keyAt(path) };
}
