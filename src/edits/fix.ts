import type { Edit } from "../languages/core/edits.js";

/** A file that a fix adds, or writes anew as a whole. Its path is absolute. */
export interface GeneratedFile {
  path: string;
  text: string;
}

/** Edits, in any files, that apply together or not at all. */
export interface Fix {
  edits: Edit[];
  files?: GeneratedFile[];
}

export function combined(fixes: Fix[]): Fix {
  return {
    edits: fixes.flatMap(({ edits }) => edits),
    files: fixes.flatMap(({ files = [] }) => files),
  };
}
