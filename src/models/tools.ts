/**
 * The dated tool types that a model refuses.
 * https://platform.claude.com/docs/en/models/opus-5-5/migration-guide
 */

import type { Model } from "./model.js";
import { isBedrockId } from "./platform.js";

interface RefusedTool {
  /** The type that the model takes in its place. */
  replacement: string;
  /** What else has to change with the type, as a clause in the imperative. */
  also: string;
}

const TOOLSET: RefusedTool = {
  replacement: "computer_toolset_20260801",
  also: "drop its name, its sizes and its beta, and dispatch on each block's name and toolset_name",
};
const COMPUTER: RefusedTool = {
  replacement: "computer_20251124",
  also: "send the beta computer-use-2025-11-24",
};
const EDITOR: RefusedTool = {
  replacement: "text_editor_20250728",
  also: "name it str_replace_based_edit_tool, here and in its handler, which loses undo_edit",
};
const CODE_EXECUTION: RefusedTool = {
  replacement: "code_execution_20250825",
  also: "check the code that reads its result blocks",
};

/** `id` is the request's spelling of the model, since Bedrock keeps some types for longer. */
export function refusedTool(model: Model, type: string, id: string): RefusedTool | undefined {
  const { family, version } = model;
  const needsToolset = version >= (family === "fable" ? 502 : 505) && !isBedrockId(id);
  switch (type) {
    case "computer_20241022":
    case "computer_20250124":
      if (needsToolset) return TOOLSET;
      return version >= (family === "opus" ? 405 : 406) ? COMPUTER : undefined;
    case "computer_20251124":
      return needsToolset ? TOOLSET : undefined;
    case "text_editor_20241022":
    case "text_editor_20250124":
      return version >= 400 ? EDITOR : undefined;
    case "code_execution_20250522":
      return version >= 405 ? CODE_EXECUTION : undefined;
    default:
      return undefined;
  }
}
