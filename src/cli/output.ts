import { fstatSync, writeSync } from "node:fs";
import { NAME } from "../product.js";
import { visible } from "../report/plain.js";
import { causeOf, hasCode, UsageError } from "../util/errors.js";

const STDOUT = 1;
const ignore = (): void => undefined;

function isTerminal(): boolean {
  return fstatSync(STDOUT).isCharacterDevice() && process.stdout.isTTY;
}

function writeToStream(bytes: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.on("error", ignore).write(bytes, (error) => (error ? reject(error) : resolve()));
  });
}

/** Node's stream is slow to set up, and takes a short write to a full disk for success. */
async function writeDirectly(bytes: Buffer): Promise<void> {
  let done = 0;
  try {
    while (done < bytes.length) done += writeSync(STDOUT, bytes, done);
  } catch (error) {
    if (!hasCode(error, "EAGAIN")) throw error;
    await writeToStream(bytes.subarray(done));
  }
}

/** A reader that leaves early, as `head` does, is no failure. */
export async function print(text: string): Promise<void> {
  try {
    await (isTerminal() ? writeToStream : writeDirectly)(Buffer.from(text));
  } catch (error) {
    if (hasCode(error, "EPIPE", "EOF")) return;
    throw new UsageError(`cannot print the report: ${causeOf(error)}`);
  }
}

/** Node builds the stream when it is first asked for, which a quiet run is spared. */
export function stderr(): NodeJS.WriteStream {
  return process.stderr.off("error", ignore).on("error", ignore);
}

export function complain(message: string): void {
  stderr().write(`${NAME}: ${visible(message)}\n`);
}

export function wantsColour(): boolean {
  const { NO_COLOR = "", FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR !== "") return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return isTerminal() && TERM !== "dumb";
}

/** A terminal's own width, as far as prose stays readable. Otherwise the report's default. */
export function reportWidth(): number | undefined {
  const columns = isTerminal() ? process.stdout.columns : 0;
  return columns > 0 ? Math.min(Math.max(columns, 50), 100) : undefined;
}
