import { isUtf8 } from "node:buffer";
import { dirname, extname } from "node:path";
import type { Project } from "./project.js";
import { groupBy } from "../util/group-by.js";
import { mentionsClaudeId } from "./gate.js";
import type { Coverage } from "./layout.js";
import { manifestsAmong, packagesUsing } from "./packages.js";
import { memo, memoByText } from "../util/memo.js";
import { pathFrom } from "./paths.js";
import { readBytes, readListed } from "./read.js";
import type { FileTree } from "./tree.js";

/** Searches read files from memory up to this many bytes, and from disk beyond it. */
const CACHE_BYTES = 64 * 1024 * 1024;

const anyPath = (): boolean => true;

export function createProject(tree: FileTree): Project {
  const cache = new Map<string, Buffer>();
  let cachedBytes = 0;

  function bytesOf(path: string): Buffer | undefined {
    const bytes = cache.get(path) ?? readListed(path);
    if (bytes && !cache.has(path) && cachedBytes + bytes.length <= CACHE_BYTES) {
      cache.set(path, bytes);
      cachedBytes += bytes.length;
    }
    return bytes;
  }

  function readText(path: string): string | undefined {
    const bytes = cache.get(path) ?? readBytes(path);
    return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
  }

  const groupsIn = memoByText((root) =>
    groupBy(tree.list(root).files, (path) => extname(path).toLowerCase()),
  );
  const listed = memoByText((key): string[] => {
    const [root = "", extension = "", coverage] = key.split("\0");
    return (groupsIn(root).get(extension) ?? []).filter((path) => tree.coverage(path) === coverage);
  });
  const rootAt = memoByText((folder) => tree.treeRoot(folder));
  const rootOf = (near: string): string => rootAt(dirname(near));
  const keysFor = (extensions: string[], near: string, coverage: Coverage): string[] =>
    extensions.map((extension) => [rootOf(near), extension, coverage].join("\0"));

  const searches = memoByText((key) =>
    memoByText((word) => {
      const needle = Buffer.from(word);
      return listed(key).filter((path) => bytesOf(path)?.includes(needle));
    }),
  );
  const passes = memo((test: (text: string) => boolean) =>
    memoByText((path) => test(bytesOf(path)?.toString("latin1") ?? "")),
  );
  const namingClaude = memo((isWanted: (path: string) => boolean) =>
    memoByText((root) =>
      tree
        .list(root)
        .files.filter(isWanted)
        .map((path) => ({ path, coverage: tree.coverage(path) }))
        .filter(({ path, coverage }) => coverage !== "excluded" && passes(mentionsClaudeId)(path)),
    ),
  );
  const packageAt = memoByText((folder) => tree.packageRoot(folder));
  const packageOf = memoByText((path) => packageAt(dirname(path)));
  const manifestsAt = memoByText((root) => manifestsAmong(tree.list(root).files, readText));
  const usersOf = memoByText((root) => packagesUsing(root, manifestsAt(rootAt(root))));
  // With no package's root, in the whole tree.
  const passing = memo((test: (text: string) => boolean) =>
    memoByText((root) =>
      memoByText((key) =>
        listed(key).filter(
          (path) => (!root || usersOf(root).has(packageOf(path))) && passes(test)(path),
        ),
      ),
    ),
  );

  return {
    displayPath: (path) => pathFrom(tree.cwd, path),
    readText,
    packageOf,
    filesNamingClaude: (near, isWanted = anyPath) => namingClaude(isWanted)(rootOf(near)),
    filesMentioning(word, extensions, near, withTests) {
      const tests = withTests ? keysFor(extensions, near, "tests") : [];
      return [...keysFor(extensions, near, "covered"), ...tests].flatMap((key) =>
        searches(key)(word),
      );
    },
    filesPassing(test, extensions, near, within) {
      const root = within === "packages" ? packageOf(near) : "";
      return keysFor(extensions, near, "covered").flatMap(passing(test)(root));
    },
  };
}
