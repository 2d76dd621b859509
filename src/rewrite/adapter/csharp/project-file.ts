import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../../../project/project.js";

/** The text of the `.csproj` files that compile the file. Empty if it has none. */
export function projectFileOf(path: string, project: Project): string {
  const folder = project.packageOf(path);
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith(".csproj"))
      .map((name) => project.readText(join(folder, name)))
      .join("\n");
  } catch {
    return "";
  }
}
