import type { Language, Module, Region } from "./language.js";
import { link } from "./tree.js";

type Source = Pick<Region, "language" | "text" | "path" | "exported">;

export function readModule({ language, text, path, exported }: Source): Module {
  const syntax = language.read(text, path);
  link(syntax.body);
  return Object.assign(syntax, { language, text, path, exported });
}

/** The one region of a file that is all code. */
export function wholeFile(language: Language, text: string, path: string): Region {
  return {
    language,
    text,
    path,
    toFileOffset: (offset) => offset,
    toFileSplices: (splices) => splices,
  };
}
