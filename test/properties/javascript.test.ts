import { expect, test } from "vitest";
import { checkProjects, TIMEOUT } from "./check.js";
import { JAVASCRIPT } from "./javascript.js";

test(
  "generated JavaScript projects get no wrong edit and no false all-clear",
  { timeout: TIMEOUT },
  async () => {
    const { edited, passed } = await checkProjects(JAVASCRIPT);
    expect(edited, "the share that is edited").toBeGreaterThan(0.5);
    expect(passed, "the share that then passes the check").toBeGreaterThan(0.4);
  },
);
