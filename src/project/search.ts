import { memo } from "../util/memo.js";
import type { Project } from "./project.js";

/** `filesMentioning`, in the package of the file `near` only. */
export function packageFilesMentioning(
  project: Project,
  word: string,
  extensions: string[],
  near: string,
): string[] {
  const own = project.packageOf(near);
  return project
    .filesMentioning(word, extensions, near)
    .filter((path) => project.packageOf(path) === own);
}

/** The project caches a search by its test. */
export const testFor = memo((words: RegExp) => (text: string) => words.test(text));
