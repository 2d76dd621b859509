import { isUtf8 } from "node:buffer";
import { dirname, extname } from "node:path";
import type { Project } from "./project.js";
import { memoByText } from "../util/memo.js";
import { pathFrom } from "./paths.js";
import { readBytes, readListed } from "./read.js";
import type { FileTree } from "./tree.js";

/** Searches read files from memory up to this many bytes, and from disk beyond it. */
const CACHE_BYTES = 64 * 1024 * 1024;

export function createProject(tree: FileTree): Project {
  const cache = new Map<string, Buffer>();
  let cachedBytes = 0;

  function mentions(path: string, word: Buffer): boolean {
    const bytes = cache.get(path) ?? readListed(path);
    if (bytes && !cache.has(path) && cachedBytes + bytes.length <= CACHE_BYTES) {
      cache.set(path, bytes);
      cachedBytes += bytes.length;
    }
    return bytes?.includes(word) ?? false;
  }

  const searches = memoByText((root) =>
    memoByText((extension) => {
      const paths = tree
        .list(root)
        .files.filter((path) => extname(path).toLowerCase() === extension)
        .filter((path) => tree.coverage(path) === "covered");
      return memoByText((word) => {
        const needle = Buffer.from(word);
        return paths.filter((path) => mentions(path, needle));
      });
    }),
  );

  return {
    displayPath: (path) => pathFrom(tree.cwd, path),
    readText(path) {
      const bytes = readBytes(path);
      return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
    },
    packageOf: (path) => tree.packageRoot(dirname(path)),
    filesMentioning(word, extensions, near) {
      const byExtension = searches(tree.treeRoot(dirname(near)));
      return extensions.flatMap((extension) => byExtension(extension)(word));
    },
  };
}
