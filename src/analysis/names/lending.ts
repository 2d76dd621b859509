/** PHP lets other code assign a variable: through a reference, or in a file that is included. */

import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { someBelow } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { dottedName } from "../idioms.js";
import { scopeAround } from "../places.js";
import type { Binding } from "./bindings.js";
import { argumentFor, calleeOf } from "./calls.js";
import { homeOf, moduleOf, textOf } from "./program.js";

const BY_REFERENCE = String.raw`&\s*(\.\.\.)?\$`;
const SHARES_SCOPE = /^((include|require)(_once)?\b|(extract|eval)\s*\(|\$[${])/i;

/** A callee that is not in view may be any function of its name, and one with no name any at all. */
function mayTakeReference(call: Call, argument: Node): boolean {
  const takes = (text: string): boolean => new RegExp(BY_REFERENCE).test(text);
  const callee = calleeOf(call);
  if (callee)
    return callee.parameters.some((parameter) => {
      const given = takes(textOf(parameter)) ? argumentFor(parameter, call) : "none";
      return given === "unknown" || (given !== "none" && given.value === argument);
    });
  const name = dottedName(call.callee).split(".").at(-1) ?? "";
  if (!/^\w/.test(name)) return true;
  const declaration = new RegExp(
    String.raw`function\s+${escapePattern(name)}\s*\([^{;]*${BY_REFERENCE}`,
  );
  const { program, file } = homeOf(call);
  const { project } = program;
  return project
    .filesMentioning(`function ${name}`, extensionsOf("php"), file.path)
    .some((path) => declaration.test(project.readText(path) ?? ""));
}

function isLent(use: Expression): boolean {
  if (/[^&]&$/.test(moduleOf(use).text.slice(use.start - 2, use.start))) return true;
  const argument = use.parent?.kind === "entry" ? use.parent.parent : use;
  const call = argument?.parent;
  const isPassed =
    argument === use || (argument?.kind === "record" && argument.notation === "arguments");
  return (
    call?.kind === "call" && call.callee !== use && isPassed && mayTakeReference(call, argument)
  );
}

export function isAssignedThroughScope(binding: Binding): boolean {
  const { module, name, field, scope, definitions, references } = binding;
  if (module.language.name !== "php" || (!field && !name.startsWith("$"))) return false;
  const [from = 0, to = 0] = [definitions[0]?.end, references.at(-1)?.start];
  const sharesScope = (node: Node): boolean =>
    (node.kind === "other" || node.kind === "call") &&
    node.start >= from &&
    node.end <= to &&
    SHARES_SCOPE.test(textOf(node)) &&
    scopeAround(node) === scope;
  return references.some(isLent) || (!field && someBelow(scope, sharesScope));
}
