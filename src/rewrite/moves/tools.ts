/** Dated tools that a request may carry by a way that is not in view. */

import { trace } from "../../analysis/backward/trace.js";
import { refuel } from "../../analysis/fuel.js";
import { homeOf } from "../../analysis/names/program.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import type { Literal } from "../../languages/core/forms.js";
import { walk } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { refusedTool } from "../../models/tools.js";
import type { Request } from "../../scanner/requests/request.js";
import { isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import { Declined, type Obstacle, attempt } from "../obstacle.js";
import { type Move, modelNamed } from "./move.js";

const DATED_TYPE = /\b(?:computer|text_editor|code_execution)_20\d{6}\b/;
const namesDatedType = (text: string): boolean => DATED_TYPE.test(text);

/** The dated types in the request's package that it may carry, and that no rule has seen. */
function unseenTypes({ root, dialect, context }: Request, { project, survey }: Run): Literal[] {
  const { file, module } = homeOf(root);
  const paths = project.filesPassing(
    namesDatedType,
    extensionsOf(module.language.name),
    file.path,
    "packages",
  );
  const path = dialect.tools && [...dialect.tools, ANY_ITEM, "type"];
  const sources = path && paths.length ? attempt(() => (refuel(), trace(root, path, context))) : [];
  if (!(sources instanceof Declined) && !sources.some(isOutOfView)) return [];
  const seen = new Set(sources instanceof Declined ? [] : sources.map(({ node }) => node));
  const found: Literal[] = [];
  for (const { body } of paths.flatMap((one) => survey.program.open(one)?.modules ?? []))
    walk(body, (node) => {
      if (node.kind === "literal" && namesDatedType(String(node.value)) && !seen.has(node))
        found.push(node);
    });
  return found;
}

export function obstaclesAmongTools(
  { from, to = "", requests, presumed }: Move,
  run: Run,
): Obstacle[] {
  const [old, model] = [modelNamed(from, run), modelNamed(to, run)];
  if (!old || !model) return [];
  const types = new Set([...requests, ...presumed].flatMap((request) => unseenTypes(request, run)));
  return [...types].flatMap((at): Obstacle[] => {
    const type = String(at.value);
    const refused = refusedTool(old, type, from) ? undefined : refusedTool(model, type, to);
    if (!refused || run.isSilenced("tool-version-unsupported", [at])) return [];
    const message = `a request's tools are not all in view, and ${model.id} refuses ${type}`;
    return [
      { code: "move-blocked", message, at, help: `Write ${refused.replacement}: ${refused.also}.` },
    ];
  });
}
