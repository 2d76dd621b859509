import { isAbsolute } from "node:path";
import picomatch from "picomatch";
import { pathFrom, withSlashes } from "./paths.js";

/** A glob, and the absolute folder that it starts from. */
export interface RootedGlob {
  glob: string;
  root: string;
}

/** A match covers all that is below it, and a glob with no inner `/` matches at any depth. */
export function exclusionMatcher({ glob, root }: RootedGlob): (path: string) => boolean {
  const pattern = withSlashes(glob).replace(/(?<=.)\/$/, "");
  const anchored = pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`;
  const matcher = (start: string): ((path: string) => boolean) =>
    picomatch([start, `${start}/**`], { dot: true, nonegate: true });
  const matches = matcher(anchored);
  const matchesWhole = isAbsolute(glob) ? matcher(pattern) : undefined;
  return (path) => {
    if (matchesWhole?.(withSlashes(path))) return true;
    // `**` does not match `..`, yet a glob for any depth holds outside the root too.
    const way = pathFrom(root, path);
    return matches(anchored.startsWith("**/") ? way.replace(/^(?:\.\.\/)+/, "") : way);
  };
}

/** For a glob that no shell expanded: its fixed folder, and a test of paths below that folder. */
export function splitGlob(
  text: string,
): { folder: string; matches: (below: string) => boolean } | undefined {
  const { isGlob, base, glob } = picomatch.scan(withSlashes(text));
  return isGlob ? { folder: base, matches: picomatch(glob, { dot: true }) } : undefined;
}
