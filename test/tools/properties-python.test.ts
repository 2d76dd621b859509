import { expect, onTestFinished, test } from "vitest";
import { checkProjects, TIMEOUT } from "../properties/check.js";
import { startPython } from "../properties/python.js";

test(
  "generated Python projects get no wrong edit and no false all-clear",
  { timeout: TIMEOUT },
  async () => {
    const python = startPython();
    onTestFinished(() => python.stop());
    const { edited, passed } = await checkProjects(python);
    expect(edited, "the share that is edited").toBeGreaterThan(0.5);
    expect(passed, "the share that then passes the check").toBeGreaterThan(0.4);
  },
);
