import type { Progress } from "../api/paths.js";

const TERMINAL_QUIET_MS = 1000;
const LOG_QUIET_MS = 10_000;
const TERMINAL_INTERVAL_MS = 100;
const LOG_INTERVAL_MS = 5000;
const ERASE_LINE = "\r\u001B[K";

interface ProgressLine {
  show: (progress: Progress) => void;
  clear: () => void;
}

/** Silent on a short run. A terminal gets one line that changes, a log a line now and then. */
export function createProgressLine(
  open: () => Pick<NodeJS.WriteStream, "isTTY" | "write">,
): ProgressLine {
  const start = Date.now();
  let due = start + TERMINAL_QUIET_MS;
  let drawn = false;
  return {
    show({ step, done, total }) {
      if (Date.now() < due) return;
      const stream = open();
      if (!stream.isTTY && Date.now() < start + LOG_QUIET_MS) return;
      const line = `${step} file ${done + 1} of ${total}`;
      stream.write(stream.isTTY ? ERASE_LINE + line : `${line}\n`);
      drawn = stream.isTTY;
      due = Date.now() + (stream.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
    },
    clear() {
      if (drawn) open().write(ERASE_LINE);
    },
  };
}
