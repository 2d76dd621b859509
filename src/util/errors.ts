/** A mistake in what the user asked for. The message is one line and names the cause. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** An error's first line, without the code and the call that Node puts around a system error's. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message.split("\n", 1).join("");
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
