/** What a module's edits amount to, before any is spelled. */

import type { Code, Edit, Helper, MemberCode, Needed, StatementCode } from "../edits.js";
import { Unspellable } from "../edits.js";
import type { Node } from "../forms.js";
import type { Grammar, Wanted } from "./grammar.js";

export interface Survey extends Wanted {
  /** Each edit once, under the node whose children it changes. */
  byOwner: Map<Node, Edit[]>;
  /** The nodes that appear again as `source`. */
  moved: Set<Node>;
  removed: Set<Node>;
  hasConditional: boolean;
  /** They call a helper or an adapter. */
  addsLogic: boolean;
}

export function survey(allEdits: readonly Edit[], grammar?: Grammar): Survey {
  const edits = allEdits.map(widened(allEdits));
  const [moved, removed] = [new Set<Node>(), new Set<Node>()];
  const byOwner = new Map<Node, Edit[]>();
  const helpers: Helper[] = [];
  let [hasConditional, addsLogic] = [false, false];
  const needs = new Map<string, Wanted["needs"][number]>();
  const need = (needed: Needed, typeOnly: boolean): void => {
    const key = `${needed.module} ${needed.name}`;
    needs.set(key, { ...needed, typeOnly: typeOnly && needs.get(key)?.typeOnly !== false });
  };
  const visit = (code: AnyCode): void => {
    if (code.kind === "source") moved.add(code.node);
    if (code.kind === "conditional" || code.kind === "when") hasConditional = true;
    if (code.kind === "helper" || code.kind === "call") addsLogic = true;
    if (code.kind === "helper") helpers.push(code.helper);
    if (code.kind === "verbatim") for (const needed of code.needs ?? []) need(needed, false);
    for (const needed of grammar?.needsOf?.(code) ?? []) need(needed, false);
    partsOf(code).forEach(visit);
  };

  for (const edit of distinct(edits)) {
    const target = targetOf(edit);
    const owner = ownerOf(edit);
    if (!owner) throw new Unspellable("the code to change is not part of the file");
    if (!byOwner.get(owner)?.push(edit)) byOwner.set(owner, [edit]);
    if (owner !== target && edit.kind !== "insert") {
      if (removed.has(target)) throw new Unspellable("two edits change the same code differently");
      removed.add(target);
    }
    if (target.kind === "imports")
      for (const name of edit.kind === "remove" ? target.names : []) removed.add(name);
    if (edit.kind === "retype") for (const needed of edit.needs ?? []) need(needed, true);
    if ("code" in edit) [edit.code].flat().forEach(visit);
    if ("members" in edit) edit.members.forEach(visit);
  }
  const wanted = { helpers: distinct(helpers), needs: [...needs.values()] };
  return { byOwner, moved, removed, hasConditional, addsLogic, ...wanted };
}

/** Removing every name of an import removes the statement. */
function widened(edits: readonly Edit[]): (edit: Edit) => Edit {
  const gone = new Set<Node>(edits.flatMap((edit) => (edit.kind === "remove" ? [edit.node] : [])));
  return (edit) => {
    const parent = edit.kind === "remove" ? edit.node.parent : undefined;
    const emptied = parent?.kind === "imports" && parent.names.every((name) => gone.has(name));
    return emptied ? { kind: "remove", node: parent } : edit;
  };
}

export function targetOf(edit: Edit): Node {
  if ("node" in edit) return edit.node;
  if ("entry" in edit) return edit.entry;
  if ("record" in edit) return edit.record;
  if ("member" in edit) return edit.member;
  return "statement" in edit ? edit.statement : edit.type;
}

/** The node whose children the edit changes. */
export function ownerOf(edit: Edit): Node | undefined {
  return edit.kind === "add" || edit.kind === "rename" || edit.kind === "splice"
    ? targetOf(edit)
    : targetOf(edit).parent;
}

/** Equal for edits or code that say the same about the same nodes. */
export function fingerprint(value: object): string {
  return JSON.stringify(value, (_key, part: unknown) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    if (!("start" in part)) {
      return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
    }
    const node = part as Node;
    return `${node.kind}@${node.start}-${node.end}`;
  });
}

function distinct<Item extends object>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [fingerprint(item), item])).values()];
}

type AnyCode = Code | MemberCode | StatementCode;

function partsOf(code: AnyCode): AnyCode[] {
  switch (code.kind) {
    case "value":
    case "source":
    case "verbatim":
      return [];
    case "record":
      return code.members;
    case "access":
      return [code.object];
    case "helper":
      return [code.argument];
    case "call":
      return [code.callee, ...code.args];
    case "phrase":
      return code.parts.filter((part) => typeof part !== "string");
    case "clauses":
      return code.clauses;
    case "binary":
      return [code.left, code.right];
    case "conditional":
    case "when":
    case "if":
      return [code.test, code.whenTrue, code.whenFalse].flat();
    case "assignment":
      return [code.target, code.value];
    default:
      return [code.value];
  }
}
