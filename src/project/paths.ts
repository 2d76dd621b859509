import { dirname, isAbsolute, relative, sep } from "node:path";

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** The way from a folder to a path, with `/`. */
export function pathFrom(folder: string, path: string): string {
  const prefix = folder + sep;
  return withSlashes(path.startsWith(prefix) ? path.slice(prefix.length) : relative(folder, path));
}

export function contains(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

/** The folder itself, then each one above it. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The file's name, after its folder's. */
export function nearestNames(path: string): string {
  return path.split(/[\\/]/).slice(-2).join("/");
}
