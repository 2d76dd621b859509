import { accessSync, constants, readFileSync, statSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";

/** Replaces a file's text in one step, or throws and leaves it as it was. */
export function replaceText(path: string, before: string, after: string): void {
  // A rename would replace a read-only file, and root passes every access check.
  if ((statSync(path).mode & 0o222) === 0) throw new Error("it is read-only");
  accessSync(path, constants.W_OK);
  writeFileAtomic.sync(path, "", {
    // The library's own write takes a short count, as from a full disk, for success.
    tmpfileCreated(temporary) {
      writeFileSync(temporary, after);
      if (!readFileSync(path).equals(Buffer.from(before))) {
        throw new Error("it changed after it was read");
      }
    },
  });
}
