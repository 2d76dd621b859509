import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markdown } from "../../src/languages/markdown/index.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { editedEitherWay, regionsOf } from "./support/data.js";

const MANUAL = "thinking:\n  type: enabled\n  budget_tokens: 2000\n\nn: 1\n";
const ADAPTIVE =
  "thinking:\n  type: adaptive\n  display: summarized\noutput_config:\n  effort: high\n\nn: 1\n";
const under = (margin, text) =>
  text.replaceAll(/.*\n/g, (line) => (line === "\n" ? margin.trimEnd() : margin) + line);

describe("fences", () => {
  test.each([
    (code) => `Prose about thinking: enabled.\n\n\`\`\`yaml\n${code}\`\`\`\n`,
    (code) => `~~~~ YAML title="a"\n${code}~~~~~`,
    (code) => `1. Step\n\n${under("   ", `\`\`\`yml\n${code}\`\`\`\n`)}`,
    (code) => `- \`\`\`yaml\n${under("  ", `${code}\`\`\`\n`)}`,
    (code) => `<CodeGroup>\n${under("\t\t", `\`\`\`yaml Config\n${code}\`\`\`\n`)}</CodeGroup>\n`,
    (code) => under("> > ", `\`\`\`{.yaml}\n${code}\`\`\`\n`),
    (code) => `\`\`\`console\n$ ant messages create <<Y\n${code}Y\n\`\`\`\n`,
  ])("layout %#", (page) =>
    expect(editedEitherWay("a.mdx", page(MANUAL))).resolves.toBe(page(ADAPTIVE)),
  );

  test("only known languages that are worth reading are regions; the others are unread", async () => {
    const page = [
      "```yaml\nn: 1\n```",
      '```json\n"thinking": {}\n```',
      "```rust\nthinking()\n```",
      "````md\n```yaml\nthinking: 1\n```\n````",
      "```yaml\nthinking: never closed\n",
    ].join("\n");
    const format = markdown((code) => code.includes("thinking"));
    await format.prepare(page);
    const regions = format.regions(page, "a.md");
    expect(regions.map(({ path, text }) => [path, text])).toEqual([
      ["a.md.json", '"thinking": {}\n'],
    ]);
    expect(format.unread(page).map(({ start, end }) => page.slice(start, end))).toEqual([
      "thinking()\n",
      "```yaml\nthinking: 1\n```\n",
      "thinking: never closed\n",
    ]);
  });

  test("offsets lead back to the page", async () => {
    const page = under("> ", `\`\`\`yaml\n${MANUAL}\`\`\`\n`);
    const [region] = await regionsOf("a.md", page);
    expect(region.toFileOffset(region.text.indexOf("budget"))).toBe(page.indexOf("budget"));
  });

  test("any splices change the code alone, as they would outside the page", async () => {
    const code = "thinking: 1\n\na:\n  b\nc\n";
    const offsets = fc.array(fc.nat(code.length - 1), { minLength: 4, maxLength: 4 });
    const text = fc.string({ unit: fc.constantFrom("x", "\n"), maxLength: 4 });
    const margins = fc.constantFrom("", "   ", "> ", ">   ");
    const property = fc.asyncProperty(
      offsets,
      text,
      text,
      margins,
      async (cuts, first, second, margin) => {
        const page = (inside) => `Before\n${under(margin, `\`\`\`yaml\n${inside}\`\`\`\n`)}After\n`;
        const [a, b, c, d] = cuts.toSorted((x, y) => x - y);
        const splices = [
          { start: a, end: b, text: first },
          { start: c, end: d, text: second },
        ];
        const [region] = await regionsOf("a.md", page(code));
        expect(applySplices(page(code), region.toFileSplices(splices))).toBe(
          page(applySplices(code, splices)),
        );
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 1000 });
  });
});
