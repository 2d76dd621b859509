import type { Declaration, Expression, Span, Variable } from "../core/forms.js";
import { type TS, ts } from "./compiler.js";
import { readExpression } from "./expressions.js";
import { isExported, other, present, propertyName, spanOf } from "./nodes.js";
import { readType } from "./types.js";

/** A step of a path that no key can stand for: a computed key, or the rest of an array. */
const UNKNOWN_STEP = "[unknown]";

export function variable(node: TS.Node, name: string): Variable {
  return { kind: "variable", ...spanOf(node), name };
}

export function readVariables(name: TS.BindingName): Variable[] {
  return ts.isIdentifier(name) ? [variable(name, name.text)] : readPattern(name, [], []);
}

/**
 * `doubts` are what the path leaves out, such as the default of an enclosing pattern. A name with
 * any gets an opaque fallback, so that its value is never taken to be known in full.
 */
function readPattern(pattern: TS.BindingPattern, base: string[], doubts: TS.Node[]): Variable[] {
  const isArray = ts.isArrayBindingPattern(pattern);
  const earlier: (string | undefined)[] = [];
  return pattern.elements.flatMap((element, index): Variable[] => {
    if (ts.isOmittedExpression(element)) return [];
    const { name, initializer, dotDotDotToken: isRest } = element;
    const written = element.propertyName ?? name;
    const key = isArray ? String(index) : propertyName(written);
    const unknown = isRest ? isArray || earlier.includes(undefined) : key === undefined;
    const without = isRest && !unknown ? present(earlier) : undefined;
    const path = without ? base : [...base, unknown ? UNKNOWN_STEP : (key ?? "")];
    const own = unknown ? [...doubts, written] : doubts;
    earlier.push(key);

    if (!ts.isIdentifier(name)) {
      const matters = initializer && !/^(\{\s*\}|\[\s*\])$/.test(initializer.getText());
      return readPattern(name, path, matters ? [...own, initializer] : own);
    }
    const given = initializer && readExpression(initializer);
    const fallback = own.length > 0 ? other(element, [...own.map(readDoubt), given]) : given;
    return [{ ...variable(name, name.text), path, without, fallback }];
  });
}

function readDoubt(node: TS.Node): Expression | undefined {
  if (ts.isComputedPropertyName(node)) return readExpression(node.expression);
  const isDefault = ts.isBindingElement(node.parent) && node.parent.initializer === node;
  return isDefault ? readExpression(node as TS.Expression) : undefined;
}

/** `statement` is the span of the whole statement, if the list makes up one. */
export function readDeclarations(
  list: TS.VariableDeclarationList,
  statement?: Span,
): Declaration[] {
  const whole = list.declarations.length === 1 ? statement : undefined;
  const scoping = list.flags & ts.NodeFlags.BlockScoped;
  return list.declarations.map((node) => ({
    kind: "declaration",
    ...(whole ?? spanOf(node)),
    variables: readVariables(node.name),
    value: node.initializer && readExpression(node.initializer),
    type: node.type && readType(node.type),
    constant: (scoping & ~ts.NodeFlags.Let) !== 0,
    hoisted: scoping === 0,
    exported: isExported(list.parent),
    partial: whole === undefined,
  }));
}
