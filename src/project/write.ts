/** Writes a file in two steps: all that can fail is done beside it, and a rename puts it in place. */

import fs from "node:fs";
import { dirname, join } from "node:path";
import { hasCode } from "../util/errors.js";
import { ancestors } from "./paths.js";

export interface StagedWrite {
  commit(): void;
  /** Removes what staging made. It does nothing after `commit`. */
  discard(): void;
}

/** The real file that is to be replaced. A rename would replace a read-only one, or a link. */
function writableTarget(path: string): string {
  const target = fs.realpathSync.native(path);
  // Root passes every access check.
  if ((fs.statSync(target).mode & 0o222) === 0) throw new Error("it is read-only");
  fs.accessSync(target, fs.constants.W_OK);
  return target;
}

function copyOwnerAndMode(from: string, to: string): void {
  const { uid, gid, mode } = fs.statSync(from);
  for (const copy of [() => fs.chownSync(to, uid, gid), () => fs.chmodSync(to, mode)]) {
    try {
      copy();
    } catch (error) {
      // Only root may give a file away, and some file systems have no owners or modes.
      if (!hasCode(error, "EPERM", "EINVAL", "ENOSYS", "ENOTSUP")) throw error;
    }
  }
}

function checkUnchanged(path: string, before: string | undefined): void {
  if (before === undefined) {
    if (fs.lstatSync(path, { throwIfNoEntry: false })) throw new Error("it already exists");
  } else if (!fs.readFileSync(path).equals(Buffer.from(before))) {
    throw new Error("it changed after it was read");
  }
}

/** `before` is `undefined` for a new file. If this throws, the disk is as it was. */
export function stageWrite(path: string, before: string | undefined, after: string): StagedWrite {
  const target = before === undefined ? path : writableTarget(path);
  const folder = dirname(target);
  const newFolders = ancestors(folder).filter((one) => !fs.existsSync(one));
  const temporary = join(folder, `.adaptive-thinking-${crypto.randomUUID()}.tmp`);
  function discard(): void {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    for (const one of newFolders) {
      if (fs.existsSync(one) && fs.readdirSync(one).length === 0) fs.rmdirSync(one);
    }
  }

  try {
    fs.mkdirSync(folder, { recursive: true });
    const mode = before === undefined ? 0o666 : 0o600;
    fs.writeFileSync(temporary, after, { mode, flush: true });
    if (before !== undefined) copyOwnerAndMode(target, temporary);
    checkUnchanged(target, before);
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => fs.renameSync(temporary, target), discard };
}

/** Writes one file in one step, or throws and leaves it as it was. */
export function writeText(path: string, before: string | undefined, after: string): void {
  const staged = stageWrite(path, before, after);
  try {
    staged.commit();
  } finally {
    staged.discard();
  }
}
