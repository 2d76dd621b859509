import { findConfig } from "../config/find.js";
import type { Config } from "../config/options.js";
import { workingDirectory } from "./workspace.js";

/** The nearest config at or above `cwd`, or the one in `file`. Empty when there is none. */
export async function loadConfig(where: { cwd?: string; file?: string } = {}): Promise<Config> {
  const source = findConfig(workingDirectory(where.cwd), where.file);
  if (!source) return {};
  const { checkConfig } = await import("../config/check.js");
  return checkConfig(source);
}
