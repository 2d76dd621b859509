/**
 * Each case in cases/ is a file, or several after `--- path` lines, with one manual setting in the
 * first. Its heading gives the verdict, then any of:
 *
 *     +ID -ID    the id, after `claude-`, is or is not among those missed
 *     future     only ids to come are missed
 *     spares     it keeps a budget for 4.6 on purpose
 *     gate       it leaves current models without thinking; +ID and -ID are then about those
 *     @ID        the id is in the site's closed set
 */

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { createCatalogue } from "../../src/models/catalogue.js";
import { modelKey } from "../../src/models/id.js";
import { gatesLeavingOutCurrent, judgeGuard } from "../../src/scanner/guards/index.js";
import { project } from "../support/sandbox.js";
import { manualSites } from "./sites.js";

const catalogue = createCatalogue();
const CASES = new URL("cases/", import.meta.url);

const SETTINGS = {
  ts: ['{ type: "enabled", budget_tokens: 4000 }', '{ type: "adaptive" }'],
  py: ['{"type": "enabled", "budget_tokens": 4000}', '{"type": "adaptive"}'],
  go: [
    'map[string]any{"type": "enabled", "budget_tokens": 4000}',
    'map[string]any{"type": "adaptive"}',
  ],
  java: ['Map.of("type", "enabled", "budget_tokens", 4000)', 'Map.of("type", "adaptive")'],
  cs: ['new { type = "enabled", budget_tokens = 4000 }', 'new { type = "adaptive" }'],
  php: ["['type' => 'enabled', 'budget_tokens' => 4000]", "['type' => 'adaptive']"],
  rb: ["{ type: :enabled, budget_tokens: 4000 }", "{ type: :adaptive }"],
};

function filesOf(body, extension) {
  const [manual, adaptive] = SETTINGS[extension];
  const text = body.replaceAll("<manual>", manual).replaceAll("<adaptive>", adaptive);
  const [first, ...rest] = text.split(/^--- (.+)\n/m);
  const others = rest.flatMap((name, at) => (at % 2 ? [] : [[name, rest[at + 1]]]));
  return Object.fromEntries([[`main.${extension}`, first], ...others]);
}

describe.each(fs.readdirSync(CASES))("%s", (file) => {
  const extension = file.split(".").at(-2);
  const cases = fs.readFileSync(new URL(file, CASES), "utf8").split(/^=== /m).slice(1);

  test.each(cases.map((text) => /^(.+) => (.+)\n([^]*)/.exec(text).slice(1)))(
    "%s: %s",
    async (_, heading, body) => {
      const [kind, ...words] = heading.split(" ");
      const marked = (sign) =>
        words.filter((word) => word[0] === sign).map((word) => `claude-${word.slice(1)}`);
      const { module, sites } = await manualSites(
        project(filesOf(body, extension)),
        `main.${extension}`,
      );
      expect(module.errors).toEqual([]);
      expect(sites).toHaveLength(1);

      const verdict = judgeGuard(
        sites[0],
        { policy: { catalogue } },
        marked("@").length ? marked("@") : undefined,
      );
      const gates = gatesLeavingOutCurrent(sites[0], catalogue);
      const flags = {
        future: verdict.onlyFuture,
        spares: verdict.sparesDeprecated,
        gate: gates.length,
      };
      const found = [verdict.kind, ...Object.keys(flags).filter((flag) => flags[flag])];
      expect(found.join(" ")).toBe([kind, ...words.filter((word) => word in flags)].join(" "));

      const missed = ((gates[0] ?? verdict).missed ?? []).map(modelKey);
      for (const id of marked("+")) expect(missed).toContain(id);
      for (const id of marked("-")) expect(missed).not.toContain(id);
    },
  );
});
