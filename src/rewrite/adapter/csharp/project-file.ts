import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Project } from "../../../project/project.js";
import { escapePattern } from "../../../util/escape-pattern.js";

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

/** An old project lists every file, and any project may list one that it shares with another. */
export function isListedByName(path: string, project: Project): boolean {
  const listsAll = /<EnableDefault(Compile)?Items>\s*false|<Project\b(?![^]*\bSdk\b)/i;
  const name = basename(path);
  const entry = new RegExp(String.raw`<Compile\s+Include="([^"]*[\\/)])?${escapePattern(name)}"`);
  return (
    listsAll.test(projectFileOf(path, project)) ||
    project
      .filesMentioning(name, [".csproj", ".projitems"], path)
      .some((file) => entry.test(project.readText(file) ?? ""))
  );
}
