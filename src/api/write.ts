/** Writes a change set. Files that rely on each other are written together or not at all. */

import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { type StagedWrite, stageWrite, writeText } from "../project/write.js";
import type { FileResult } from "../results.js";
import { causeOf } from "../util/errors.js";
import type { RunOptions } from "./paths.js";
import { isChanged, type RunResult } from "./run.js";

type Writes = Pick<RunResult, "written" | "failedWrites">;

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The files that `dependsOn` links, in either direction. Each comes after those that it needs. */
function groupsOf(files: FileResult[]): FileResult[][] {
  const byName = new Map(files.map((file) => [file.file, file]));
  const needs = (file: FileResult): FileResult[] =>
    (file.dependsOn ?? []).flatMap((name) => byName.get(name) ?? []);
  const links = new Map(files.map((file) => [file, needs(file)]));
  for (const file of files) for (const needed of needs(file)) links.get(needed)?.push(file);

  const placed = new Set<FileResult>();
  function place(file: FileResult, group: FileResult[]): void {
    if (placed.has(file)) return;
    placed.add(file);
    for (const needed of needs(file)) place(needed, group);
    group.push(file);
  }

  const groups: FileResult[][] = [];
  for (const first of files) {
    if (placed.has(first)) continue;
    const linked = new Set([first]);
    for (const file of linked) for (const other of links.get(file) ?? []) linked.add(other);
    const group: FileResult[] = [];
    for (const file of linked) place(file, group);
    // Even within a cycle, nothing may import a file before it is there.
    groups.push(group.sort((a, b) => Number(b.added ?? false) - Number(a.added ?? false)));
  }
  return groups;
}

/** Takes files back, last first. Gives those that stay written, since one could not be. */
function undo(written: FileResult[], cwd: string): FileResult[] {
  for (const [index, { file, before, after, added }] of [...written.entries()].reverse()) {
    try {
      if (added) rmSync(resolve(cwd, file));
      else writeText(resolve(cwd, file), after, before);
    } catch {
      return written.slice(0, index + 1);
    }
  }
  return [];
}

function writeGroup(group: FileResult[], cwd: string, onFile: (path: string) => void): Writes {
  const staged = new Map<FileResult, StagedWrite>();
  const causes = new Map<FileResult, string>();
  function succeeds(file: FileResult, action: () => void): boolean {
    try {
      action();
    } catch (error) {
      causes.set(file, causeOf(error));
    }
    return !causes.has(file);
  }

  let written: FileResult[] = [];
  try {
    for (const file of group) {
      const path = resolve(cwd, file.file);
      const before = file.added ? undefined : file.before;
      onFile(path);
      succeeds(file, () => staged.set(file, stageWrite(path, before, file.after)));
    }
    for (const [file, write] of staged) {
      if (causes.size === 0 && succeeds(file, () => write.commit())) written.push(file);
    }
    if (causes.size > 0) written = undo(written, cwd);
  } finally {
    for (const write of [...staged.values()].reverse()) write.discard();
  }

  const [culprit] = causes.keys();
  return {
    written: written.map(({ file }) => file),
    failedWrites: (culprit ? group.filter((file) => !written.includes(file)) : []).map((file) => ({
      file: file.file,
      cause: causes.get(file) ?? `its edits belong with those of ${culprit?.file}`,
    })),
  };
}

/** A signal with a listener waits for the event loop, and so cannot stop synchronous work halfway. */
function uninterrupted<Value>(action: () => Value): Value {
  function release(): void {
    for (const signal of STOP_SIGNALS) process.off(signal, raise);
  }
  function raise(signal: NodeJS.Signals): void {
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, raise);
  try {
    return action();
  } finally {
    // By the second turn of the loop, a signal that came meanwhile has been delivered.
    setImmediate(() => setImmediate(release));
  }
}

/** A failure holds back the files that belong with it, and no others. */
export function writeFiles(
  files: FileResult[],
  cwd: string,
  onProgress: RunOptions["onProgress"],
): Writes {
  const changed = files.filter(isChanged);
  let done = 0;
  const onFile = (path: string): void =>
    onProgress?.({ step: "Writing", done: done++, total: changed.length, path });
  const groups = uninterrupted(() =>
    groupsOf(changed).map((group) => writeGroup(group, cwd, onFile)),
  );
  return {
    written: groups.flatMap((group) => group.written).sort(),
    failedWrites: groups.flatMap((group) => group.failedWrites),
  };
}
