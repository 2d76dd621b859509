import type { Coverage } from "./layout.js";

/** The engine's view of the files around the one that it analyses. All paths are absolute. */
export interface Project {
  /** The path as reports show it. */
  displayPath: (path: string) => string;
  /** `undefined` for a file that is missing, over the size limit or not UTF-8. */
  readText: (path: string) => string | undefined;
  /**
   * The files with one of these extensions that contain the word, among those that a whole-tree
   * run on the project around `near` would cover.
   */
  filesMentioning(word: string, extensions: string[], near: string, withTests?: boolean): string[];
  /** The same for a test of the text. `packages` are that of `near` and those that use it. */
  filesPassing(
    test: (text: string) => boolean,
    extensions: string[],
    near: string,
    within: "packages" | "tree",
  ): string[];
  /** Of any kind, tests and docs too. Only those with a wanted path are read. */
  filesNamingClaude(
    near: string,
    isWanted?: (path: string) => boolean,
  ): { path: string; coverage: Coverage }[];
  /** The nearest folder above the file that has a manifest, or else the root of the project. */
  packageOf(path: string): string;
}
