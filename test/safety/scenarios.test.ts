/** Each way to lose the proof, in each language. The control shows that only that way is at fault. */

import { describe, expect, test } from "vitest";
import { migrate } from "../fixtures/cases.js";
import { type Kit, KITS } from "./languages.js";

const [NEW, OLD] = ['"claude-opus-4-7"', '"claude-haiku-4-5"'];

function scenarios(kit: Kit) {
  const [setting, body, other] = ["setting", "body", "other"].map((name) => kit.name(name));
  const manual = kit.map([
    ["type", '"enabled"'],
    ["budget_tokens", "4000"],
  ]);
  const request = (model: string, thinking = manual) =>
    kit.map([
      ["model", model],
      ["max_tokens", "9000"],
      ["thinking", thinking],
      ["messages", kit.name("messages")],
    ]);
  const made = kit.declare(body, request(NEW));
  const apart = [kit.declare(setting, manual), kit.declare(body, request(NEW, setting))];
  const sent = kit.send(body);
  return {
    control: [made, sent],
    "a library gets the request": [made, kit.handOver(body), sent],
    "a library gets the setting": [...apart, kit.handOver(setting), sent],
    "the budget is read back": [
      ...apart,
      kit.set(body, "max_tokens", kit.get(setting, "budget_tokens")),
      sent,
    ],
    "the budget is changed": [...apart, kit.set(setting, "budget_tokens", "8000"), sent],
    "it is sent again on an old model": [made, sent, kit.set(body, "model", OLD), sent],
    "the model is only a default": [kit.declare(body, request(kit.fromEnvironment(NEW))), sent],
    "an old model shares the setting": [
      ...apart,
      kit.declare(other, request(OLD, setting)),
      sent,
      kit.send(other),
    ],
  };
}

describe.for(Object.entries(KITS))("%s", ([, kit]) => {
  const { control, ...unproven } = scenarios(kit);
  const run = (lines: string[], guard: boolean) =>
    migrate({ [kit.file]: kit.program(lines) }, { options: { guard } });

  test("the control is rewritten", async () => {
    const { changed } = await run(control, false);
    expect(changed[kit.file]).toContain("adaptive");
    expect(changed[kit.file]).not.toContain("4000");
  });

  test.for(Object.entries(unproven))(
    "%s: the budget stays, and is not passed",
    async ([, lines]) => {
      for (const guard of [false, true]) {
        const { changed, sites, findings } = await run(lines, guard);
        expect(changed[kit.file] ?? kit.program(lines)).toMatch(/"budget_tokens"\W+4000/);
        expect(sites.map(({ outcome }) => outcome)).not.toContain("kept");
        expect(findings.map(({ severity }) => severity)).toContain("error");
      }
    },
  );
});
