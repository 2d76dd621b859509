/** The table of requests, through the part of Java's adapter that needs only the JDK. */

import { expect, test } from "vitest";
import { JAVA_HOST } from "../../src/rewrite/adapter/java/index.js";
import { VARIANTS } from "../adapters/table.js";
import { project, succeed } from "../support/sandbox.js";

/** The JDK cannot read JSON, so a request is written as code. Its maps cannot be changed. */
function literal(value) {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `list(${value.map(literal).join(", ")})`;
  return `map(${Object.entries(value).flat().map(literal).join(", ")})`;
}

const driver = (name, rows) => `package ${name};

import java.util.*;

public class Table {
    public static void run() {
        ${rows.map((row) => `row(${[row.name, row.request, row.expected].map(literal).join(", ")});`).join("\n")}
        System.out.println("${name}: " + passed);
    }

    static int passed;

    static void row(String name, Map<String, Object> request, Map<String, Object> expected) {
        Map<String, Object> adapted = AdaptiveThinking.adaptBody(request);
        if (adapted.equals(expected)) passed++;
        else System.out.println(name + " gave " + adapted);
    }

    static List<Object> list(Object... items) {
        return Arrays.asList(items);
    }

    static Map<String, Object> map(Object... pairs) {
        Map<String, Object> map = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
        return Collections.unmodifiableMap(map);
    }
}
`;

/** A method holds only so much code. */
const ROWS_IN_A_CLASS = 150;

test("adapts every request, as Java 8 and with no warning", () => {
  const groups = VARIANTS.flatMap((variant) =>
    Array.from({ length: Math.ceil(variant.rows.length / ROWS_IN_A_CLASS) }, (_, index) => ({
      variant,
      name: `${variant.name.replace(/\W/g, "")}${index}`,
      rows: variant.rows.slice(index * ROWS_IN_A_CLASS, (index + 1) * ROWS_IN_A_CLASS),
    })),
  );
  const calls = groups.map(({ name }) => `${name}.Table.run();`).join(" ");
  const files = { "Main.java": `class Main { public static void main(String[] a) { ${calls} } }` };
  for (const [index, { variant, name, rows }] of groups.entries()) {
    // Every other one is as it would be written into the project's own file.
    const home = { name: "AdaptiveThinking", namespace: name, inline: index % 2 === 1 };
    const adapter = variant.generate(JAVA_HOST.blueprint(home, ""), ["map"]);
    files[`${name}/AdaptiveThinking.java`] = (home.inline ? `package ${name};\n` : "") + adapter;
    files[`${name}/Table.java`] = driver(name, rows);
  }

  const dir = project(files);
  const flags = ["--release", "8", "-Xlint:all,-options", "-Werror"];
  succeed(dir, ["javac", ...flags, ...Object.keys(files)]);
  const output = succeed(dir, ["java", "Main"]);
  expect(output.trim().split("\n")).toEqual(
    groups.map(({ name, rows }) => `${name}: ${rows.length}`),
  );
});
