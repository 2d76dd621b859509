import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { causeOf, hasCode } from "../util/errors.js";

const MEGABYTE = 1024 * 1024;
const FILE_LIMIT = 10 * MEGABYTE;
const NOTEBOOK_LIMIT = 200 * MEGABYTE;
/** Longer than any match of the gate, so that none is lost between two chunks. */
const CHUNK_OVERLAP = 256;

const chunk = Buffer.allocUnsafe(MEGABYTE);

/** A file's text; or why it cannot be had, with as much of it as was legible: none if it `failed`. */
export type Reading = { text: string; refusal?: string; failed?: true };

function sizeLimit(path: string): number {
  return /\.ipynb$/i.test(path) ? NOTEBOOK_LIMIT : FILE_LIMIT;
}

export function sizeRefusal(path: string, bytes: number): string | undefined {
  const limit = sizeLimit(path);
  return bytes > limit ? `it is larger than the limit of ${limit / MEGABYTE} MB` : undefined;
}

/** `undefined` for a file that is missing, over the size limit or unreadable. */
export function readBytes(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= sizeLimit(path) ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The same for a listed file, which is known to be regular. It spares most files two `stat` calls. */
export function readListed(path: string): Buffer | undefined {
  try {
    return withStart(path, (start) => (isWhole(start) ? Buffer.from(start) : readBytes(path)));
  } catch {
    return undefined;
  }
}

/** The bytes that `use` gets are valid only until the next read. */
function withStart<Value>(path: string, use: (start: Buffer, descriptor: number) => Value): Value {
  const descriptor = openSync(path, "r");
  try {
    return use(chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, 0)), descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const isWhole = (start: Buffer): boolean => start.length < chunk.length;

/** `undefined` for a file that is gone, binary or not wanted. `wanted` may test ASCII only. */
export function readIf(path: string, wanted: (text: string) => boolean): Reading | undefined {
  try {
    return withStart(path, (start, descriptor) => {
      if (isWhole(start)) return decodeIf(start, wanted);
      if (isBinary(start)) return undefined;
      const refusal = sizeRefusal(path, fstatSync(descriptor).size);
      if (refusal === undefined) return decodeIf(readFileSync(descriptor), wanted);
      const text = findChunk(descriptor, wanted);
      return text === undefined ? undefined : { text, refusal };
    });
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EISDIR")) return undefined;
    return { text: "", refusal: causeOf(error), failed: true };
  }
}

function decodeIf(bytes: Buffer, wanted: (text: string) => boolean): Reading | undefined {
  const text = asciiView(bytes, isUtf16(bytes));
  if (!wanted(text)) return undefined;
  if (isUtf8(bytes)) return { text: bytes.toString() };
  return isBinary(bytes) ? undefined : { text, refusal: "it is not UTF-8" };
}

function findChunk(descriptor: number, wanted: (text: string) => boolean): string | undefined {
  const utf16 = isUtf16(chunk);
  for (let position = 0; ; position += chunk.length - CHUNK_OVERLAP) {
    const length = readSync(descriptor, chunk, 0, chunk.length, position);
    const text = asciiView(chunk.subarray(0, length), utf16);
    if (wanted(text)) return text;
    if (length < chunk.length) return undefined;
  }
}

/** The ASCII words come out right, at the cost of a copy and no decoding. */
function asciiView(bytes: Buffer, utf16: boolean): string {
  const text = bytes.toString("latin1");
  return utf16 ? text.replaceAll("\0", "") : text;
}

function isUtf16(bytes: Buffer): boolean {
  return (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
}

function isBinary(bytes: Buffer): boolean {
  return !isUtf16(bytes) && bytes.includes(0) && !isUtf8(bytes);
}
