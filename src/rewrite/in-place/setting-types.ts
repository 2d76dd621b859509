/** Lets the types that are declared for a manual setting hold an adaptive one. */

import { bindingAt } from "../../analysis/names/bindings.js";
import { moduleOf } from "../../analysis/names/program.js";
import { type Shape, shapesOf } from "../../analysis/names/types.js";
import { inSameModule } from "../../analysis/places.js";
import { adaptiveTwin } from "../../dialects/constructors.js";
import { isOption } from "../../dialects/dialect.js";
import type { Edit, Needed } from "../../languages/core/edits.js";
import type { Imports, Node, TypeForm } from "../../languages/core/forms.js";
import { type Setting, holdsThinking } from "../../scanner/sites/settings.js";
import type { ScannedSite } from "../../scanner/sites/sites.js";
import { decline } from "../obstacle.js";

/** The twin of an SDK name, with the import that it needs. */
export function twinOf(name: string, place: Node): { name: string; needs?: Needed[] } | undefined {
  const twin = adaptiveTwin(name);
  const imported = bindingAt(place, name)?.definitions[0];
  if (twin === undefined) return undefined;
  const needs =
    imported?.kind === "import"
      ? [{ module: (imported.parent as Imports).module, name: twin }]
      : undefined;
  return { name: twin, needs };
}

function retyped(type: TypeForm, setting: Setting): Edit[] {
  if (type.shape === "literal" || type.shape === "record" || type.shape === "query") return [];
  const parts = type.args;
  if (type.shape !== "reference") return parts.flatMap((part) => retyped(part, setting));
  const { typed } = setting;
  const twin = typed
    ? isOption(typed.spelling)
      ? undefined
      : typed.spelling.retype?.(type.name, moduleOf(type))
    : twinOf(type.name, type);
  return twin
    ? [{ kind: "retype", type, ...twin }]
    : parts.flatMap((part) => retyped(part, setting));
}

const MANUAL_IN_JSDOC = /@\w+ \{.*(ThinkingConfigEnabled|budget_?[tT]okens)/;

/** The edits that let the declared types on the setting's way hold an adaptive one. */
export function followingTypes({ flow, setting }: ScannedSite, hasDisplay: boolean): Edit[] {
  const { text, comments } = moduleOf(setting.node);
  if (comments.some(({ start, end }) => MANUAL_IN_JSDOC.test(text.slice(start, end))))
    decline(
      "type-refuses",
      "a JSDoc type admits only a manual setting",
      setting.node,
      "Widen that type.",
    );
  const declared = new Set(
    flow.routes.flatMap(({ types }) =>
      types.filter(({ path }) => !holdsThinking(path)).map(({ type }) => type),
    ),
  );
  return [...declared].flatMap((type) => {
    const edits = retyped(type, setting);
    const shapes = shapesOf(type);
    const hasBudget = shapes.some(
      (shape) => shape.kind === "record" && shape.fields.some(({ name }) => /^budget/i.test(name)),
    );
    const hidden =
      !edits.length && shapes.some((shape) => shape.kind === "named" && adaptiveTwin(shape.name));
    if (
      hidden ||
      (hasBudget && !admitsAdaptive(shapes, hasDisplay)) ||
      (edits.length > 0 && !inSameModule(type, setting.node))
    ) {
      decline(
        "type-refuses",
        "its declared type admits only a manual setting",
        type,
        "Widen that type.",
      );
    }
    return edits;
  });
}

/** Whether a setting of these shapes can be adaptive. */
export function admitsAdaptive(shapes: Shape[], hasDisplay: boolean): boolean {
  return shapes.some((shape) => {
    if (shape.kind === "named") return !adaptiveTwin(shape.name);
    if (shape.kind !== "record") return shape.kind === "open";
    const field = (name: RegExp): (typeof shape.fields)[number] | undefined =>
      shape.fields.find((one) => name.test(one.name));
    const declared = field(/^type$/i);
    const types = declared ? shapesOf(declared.type) : [];
    const budget = field(/^budget/i);
    const needsBudget = !!budget && budget.optional === undefined;
    return (
      types.some((type) => type.kind !== "literal" || type.value === "adaptive") &&
      !needsBudget &&
      (!hasDisplay || !!field(/^display$/i))
    );
  });
}
