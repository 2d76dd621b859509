/** Hands the model to a helper that builds the thinking setting and does not know the model. */

import type { Code } from "../languages/core/edits.js";
import type { Call, FunctionForm } from "../languages/core/forms.js";
import { isPublic } from "../analysis/names/bindings.js";
import { bindingCalling, callersOf } from "../analysis/names/calls.js";
import { keywordArguments } from "../analysis/idioms.js";
import { moduleOf, programOf } from "../analysis/names/program.js";
import type { Draft } from "./attachment.js";
import { verbatim } from "../edits/code.js";
import { freeName } from "./new-variables.js";

/** Whether every call is in this file, and nothing else declares or takes the same signature. */
function canChangeSignature(callee: FunctionForm, calls: Call[]): boolean {
  const binding = bindingCalling(callee);
  const module = moduleOf(callee);
  if (
    !binding ||
    binding.name === "constructor" ||
    binding.definitions.length > 1 ||
    callee.decorators?.length
  )
    return false;
  const typedElsewhere = binding.definitions.some(
    ({ parent }) => parent?.kind === "declaration" && parent.type,
  );
  const mentions = module.text.split(binding.name).length - 1;
  const onlyCalled = binding.field
    ? mentions === calls.length + 1
    : binding.references.length === calls.length;
  const shared = isPublic(binding) || module.language.assignmentDeclares;
  const others = shared ? programOf(callee).mentioning(binding.name, module) : [];
  return (
    onlyCalled &&
    !typedElsewhere &&
    others?.length === 0 &&
    !callee.parameters.some(({ collects }) => collects)
  );
}

/** `models` has the model for each call that leads to a request. Gives the new parameter. */
export function passModel(
  callee: FunctionForm,
  models: Map<Call, Code>,
  draft: Draft,
): Code | undefined {
  const { calls } = callersOf(callee);
  const byName = moduleOf(callee).language.assignmentDeclares;
  const fits = (call: Call): boolean =>
    calls.includes(call) &&
    call.args.every(({ kind }) => kind !== "spread") &&
    (byName
      ? !keywordArguments(call)?.members.some(({ kind }) => kind === "spread")
      : call.args.length === callee.parameters.length);
  if (!canChangeSignature(callee, calls) || ![...models.keys()].every(fits)) return undefined;

  const name = freeName(["model", "modelId"], callee.body);
  const binding = bindingCalling(callee);
  const optional =
    models.size < calls.length ||
    (!!binding && isPublic(binding)) ||
    callee.parameters.some(({ fallback, optional: may }) => fallback || may);
  draft.edits.push({ kind: "add-parameter", callee, name, optional });
  for (const [call, code] of models) draft.edits.push({ kind: "add-argument", call, name, code });
  return verbatim(name);
}
