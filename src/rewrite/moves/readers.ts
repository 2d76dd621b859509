/** Code besides the requests that reads an id, and would fail on another. */

import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { statementOf } from "../../analysis/control.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { decidesThrow } from "../../analysis/failing.js";
import { bareUsesOn, type Flow, flowOf } from "../../analysis/forward/flow.js";
import { dottedName, lookupOf, plainArguments } from "../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { type Shape, descend, shapesOf } from "../../analysis/names/types.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import { isTypeChecked } from "../../edits/traits.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import {
  enclosing,
  keyOf,
  literalValue,
  someBelow,
  walk,
  wrapped,
} from "../../languages/core/tree.js";
import { optionDefaults } from "../../scanner/models/options.js";
import type { Obstacle } from "../obstacle.js";
import { enumTaking, heldAgainst, idMissingFrom, type Ids, isSeenToHold } from "./tables.js";
import { derivedFrom, isTakenApart, leadsToThrow, passesOnlyOld } from "./trying.js";

const lacksNew = (known: unknown[], { from, to }: Ids): boolean =>
  known.includes(from) && !known.includes(to);

const itemsOf = (list: Expression, below: string[] = []): unknown[] =>
  trace(list, [ANY_ITEM, ...below], NOWHERE).map(
    ({ node }) => node.kind === "literal" && node.value,
  );

/** The code is ready for a missing row: it has a fallback, or tests what it finds. */
function isTolerant(read: Expression): boolean {
  const { parent } = wrapped(read);
  if (decidesThrow(read)) return false;
  if (parent?.kind === "binary")
    return (
      /^(or|coalesce)$/.test(parent.operator) && !/^(throw|raise)\b/.test(textOf(parent.right))
    );
  return parent?.kind === "if" || parent?.kind === "not" || parent?.kind === "conditional";
}

/** Whether the id is a key of a table that has the new one already. */
function collides(use: Expression, { to }: Ids): boolean {
  const entry = use.parent?.kind === "entry" && use.parent.key === use ? use.parent : undefined;
  const table = entry?.parent?.kind === "record" ? entry.parent.members : [];
  return table.some(
    (one) => one !== entry && one.kind === "entry" && constantsOf(one.key, NOWHERE)?.includes(to),
  );
}

/** TypeScript gives a constant with no declared type the type of its literal. */
function isLiteralType(use: Expression): boolean {
  const declaration = bindingOf(use)?.definitions[0]?.parent;
  const isConstant = declaration?.kind === "declaration" && declaration.constant;
  return (
    !!isConstant && !declaration.type && declaration.value?.kind === "literal" && isTypeChecked(use)
  );
}

function namesFile(use: Expression): boolean {
  const parts = use.parent?.kind === "template" ? use.parent.parts : [];
  const next = parts[parts.indexOf(use) + 1];
  return /^\.(?:jsonl?|ya?ml|toml|txt|md|j2|jinja)$/.test(String(next && literalValue(next)));
}

/** The rules judge these for the new model, whichever way the test goes. No rule misses thinking that it leaves out. */
function choosesJudgedKeys(test: Node, { isGuarded }: Ids): boolean {
  const choice = textOf(choiceAround(test));
  return /thinking|budget/i.test(choice) && !/adaptive/i.test(choice)
    ? !!isGuarded
    : /adaptive|effort|temperature|top_?[pk]/i.test(choice);
}

/** The test with its arms, or the function that gives its answer. */
function choiceAround(node: Node): Node {
  const { parent } = node;
  if (parent?.kind === "return") return statementOf(enclosing(parent, "function") ?? parent);
  const isWhole = /^(conditional|entry)$/.test(node.kind) || statementOf(node) === node;
  return isWhole || !parent ? node : choiceAround(parent);
}

function isPlainWrite(row: Expression): boolean {
  const assignment = assignmentTo(row);
  return !!assignment && !assignment.operator;
}

function obstacleAt(use: Expression, ids: Ids): Obstacle | undefined {
  const { parent } = use;
  const read = (message: string, help: string): Obstacle => ({
    code: "id-read",
    message,
    at: use,
    help,
  });
  const add = (id: string, place: string): string =>
    id === ids.to
      ? `Add ${id} to ${place}.`
      : `The old id may still come from outside, so give it an entry of its own in ${place}.`;
  const lookup = parent && lookupOf(parent);
  if (lookup?.key === use) {
    const isReady =
      !!lookup.fallback || isTolerant(parent as Expression) || isPlainWrite(parent as Expression);
    const missing = isReady ? undefined : idMissingFrom(lookup.object, use, ids);
    if (!missing) return undefined;
    const has = missing === ids.to ? "has" : "would then have";
    return read(
      `it is looked up in a table that ${has} no row for ${missing}`,
      add(missing, "the table"),
    );
  }
  if (collides(use, ids))
    return read(`it is a key of a table that has a row for ${ids.to} too`, "Merge the two rows.");
  if (isTakenApart(use, ids))
    return read(
      `it is taken apart, and ${ids.to} has other parts`,
      `Check that code for ${ids.to}.`,
    );
  if (namesFile(use))
    return read("it is part of a file's name", `Provide that file for ${ids.to}.`);

  const allowed = heldAgainst(use);
  if (allowed && isLiteralType(use) && literalValue(allowed) === ids.from)
    return read(
      "it is compared with the old id, which would no longer compile",
      `Compare it with ${ids.to}.`,
    );
  const unlisted = allowed && idMissingFrom(allowed, use, ids);
  const refused = leadsToThrow(use, ids)
    ? ids.to
    : (decidesThrow(use) || enumTaking(use)) && unlisted;
  if (refused)
    return read(
      `a check throws for ids that it does not list, such as ${refused}`,
      add(refused, "its list"),
    );
  return (unlisted === ids.to || passesOnlyOld(use, ids)) && !choosesJudgedKeys(use, ids)
    ? read(
        `it is compared with the old id, so other code would run for ${ids.to}`,
        `Say there what holds for ${ids.to}.`,
      )
    : undefined;
}

/** Whether the shapes are ids, among them the old and not the new. */
function forbids(shapes: Shape[], moved: Node, ids: Ids): boolean {
  const literals = shapes.flatMap((shape) => (shape.kind === "literal" ? [shape.value] : []));
  // An enum, or a type made from a table, changes with the id that is written in it.
  const follows = shapes.some((shape) => shape.kind === "literal" && shape.written === moved);
  return literals.length === shapes.length && !follows && lacksNew(literals, ids);
}

/** `z.enum([…])` and its kin. */
const isSchemaOfIds = (node: Node, ids: Ids): boolean =>
  node.kind === "call" &&
  /\.(enum|oneOf|picklist|Choice)$/.test(dottedName(node.callee)) &&
  plainArguments(node).some((list) => lacksNew(itemsOf(list), ids));

const restrictedBy = (at: Node, { to }: Ids): Obstacle => ({
  code: "id-read",
  message: `its type does not allow ${to}`,
  at,
  help: `Add ${to} to the type.`,
});

/** A declared union, or choices beside a default, as in `enum([…]).default(id)` and `choices=[…], default=id`. */
function restrictionOf(
  node: Expression,
  uses: Node[],
  { routes }: Flow,
  ids: Ids,
): Node | undefined {
  const types = new Set(routes.flatMap(({ types: declared }) => declared));
  const declared = [...types].find(({ type, path }) =>
    forbids(descend(shapesOf(type), path), node, ids),
  );
  const listsOld = (one: Node): boolean =>
    (one.kind === "list" || one.kind === "name") && lacksNew(itemsOf(one), ids);
  const declaresChoices = (use: Node): boolean => {
    const { parent } = wrapped(use as Expression);
    if (parent?.kind === "call") return !lookupOf(parent) && someBelow(parent.callee, listsOld);
    const isDefault = parent?.kind === "entry" && /^(default|value)/.test(keyOf(parent) ?? "");
    const beside = isDefault && parent.parent?.kind === "record" ? parent.parent.members : [];
    return beside.some((one) => one !== parent && someBelow(one, listsOld));
  };
  return declared?.type ?? [node, ...uses].find(declaresChoices);
}

/** A reply names the model that answered, so `PRICES[reply.model]` looks the id up too. */
export function obstaclesAmongReplies(sends: Expression[], ids: Ids): Obstacle[] {
  const beside = [...new Set(sends.map(moduleOf))]
    .flatMap((module) => accessesNamed(module, "model"))
    .filter((use) =>
      trace(use, [], NOWHERE).some(({ node }) => sends.some((send) => send === node)),
    );
  const followed = sends.flatMap((send) => bareUsesOn(flowOf(send, "near", ["model"])));
  return [...new Set([...beside, ...followed])].flatMap((use) => obstacleAt(use, ids) ?? []);
}

/**
 * Where the id gets out of view, the search starts from the other end: from the code that holds
 * some value against the old id. One that comes from out of view counts if the code then fails.
 */
export function obstaclesBeyondView(node: Expression, modules: Module[], ids: Ids): Obstacle[] {
  const uses: Expression[] = [];
  const types: Node[] = [];
  for (const { body } of modules)
    walk(body, (use) => {
      if (use.kind === "type" && use.shape === "union" && forbids(shapesOf(use), node, ids))
        types.push(use);
      if (isSchemaOfIds(use, ids)) types.push(use);
      const holder = use.kind !== "literal" && heldAgainst(use);
      if (holder && isSeenToHold(holder, ids.from)) uses.push(use as Expression);
    });
  const readers = uses.flatMap((use) => {
    const sources = trace(use, [], NOWHERE);
    const lost = sources.filter(({ state }) => state === "unknown");
    const getsId = [...sources, ...lost.flatMap(optionDefaults)].some((one) => one.node === node);
    const fails = lookupOf(use.parent ?? use)?.key === use || decidesThrow(use);
    return ((getsId || (lost.length > 0 && fails)) && obstacleAt(use, ids)) || [];
  });
  return [...readers, ...types.map((type) => restrictedBy(type, ids))];
}

export function obstaclesAmongReaders(node: Expression, flow: Flow, ids: Ids): Obstacle[] {
  const bare = bareUsesOn(flow);
  const uses = new Set([...flow.inspections, ...bare]);
  // A part is made to tell models apart, so only a table that lacks it counts.
  const ofParts = bare
    .flatMap((use) => derivedFrom(use, ids))
    .flatMap((part) =>
      bareUsesOn(flowOf(part.node, "near"))
        .filter((use) => lookupOf(use.parent ?? use)?.key === use)
        .flatMap((use) => obstacleAt(use, part.ids) ?? []),
    );
  const obstacles = [
    ...[...uses].flatMap((use) => obstacleAt(use as Expression, ids) ?? []),
    ...ofParts,
  ];
  const at = restrictionOf(node, bare, flow, ids);
  return at ? [...obstacles, restrictedBy(at, ids)] : obstacles;
}

/** An SDK's constant becomes a string, which an enum of C# or PHP does not take. */
export function obstaclesToString(node: Expression, { routes }: Flow): Obstacle[] {
  const at = routes
    .flatMap(({ types }) => types)
    .find(
      ({ type, path }) => !path.length && type.shape === "reference" && /\bModel$/.test(type.name),
    );
  if (node.kind === "literal" || !at) return [];
  const message = "it is kept in the SDK's enum, which may lack the new model";
  return [{ code: "id-read", message, at: at.type, help: "Declare it as a string." }];
}
