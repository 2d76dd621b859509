import type { Expression } from "../languages/core/forms.js";
import { keyOf } from "../languages/core/tree.js";

/** A key that is computed, from `subject`, or that stands for any item of a list. */
interface AnyKey {
  subject?: Expression;
  /** The keys that it may be, where they are known. */
  among?: string[];
}

export type Key = string | AnyKey;
export type KeyPath = readonly Key[];

export const ANY_ITEM: AnyKey = {};

export function keyFrom(key: Expression): Key {
  return keyOf({ key }) ?? { subject: key };
}

const plainKeys = new Map<string, string>();

function plain(key: string): string {
  let known = plainKeys.get(key);
  if (known === undefined) plainKeys.set(key, (known = key.toLowerCase().replaceAll(/[_-]/g, "")));
  return known;
}

/** `max_tokens`, `maxTokens` and `MaxTokens` are one key, since each SDK has its own case. */
export function isSameKey(a: Key | undefined, b: Key | undefined): boolean {
  return typeof a === "string" && typeof b === "string" && (a === b || plain(a) === plain(b));
}

export function isSamePath(a: KeyPath, b: KeyPath): boolean {
  return a.length === b.length && a.every((key, at) => isSameKey(key, b[at]));
}

/** Whether one path may lead to, or through, the other. */
export function mayMeet(a: KeyPath, b: KeyPath): boolean {
  return a.every((key, at) => {
    const other = b[at];
    return typeof key !== "string" || typeof other !== "string" || isSameKey(key, other);
  });
}
