/** The Go adapter, run on the table of requests. */

import { expect, test } from "vitest";
import { blueprintFor, SHARED_PACKAGE } from "../../../src/rewrite/adapter/go/blueprint.js";
import { VARIANTS } from "../../adapters/table.js";
import { project, succeed } from "../../support/sandbox.js";
import { batchOf, expectedIn, resultsOf } from "./rows.js";

const MAIN = `package main

import (
	"encoding/json"
	"os"
)

type modelID string

func main() {
	var requests []map[string]any
	if err := json.NewDecoder(os.Stdin).Decode(&requests); err != nil {
		panic(err)
	}
	var results []map[string]any
	for _, request := range requests {
		before, _ := json.Marshal(request)
		result := map[string]any{"any": adaptRequest(request), "map": adaptMap(request), "apart": apart(before)}
		if after, _ := json.Marshal(request); string(after) != string(before) {
			panic("the argument changed")
		}
		results = append(results, result)
	}
	json.NewEncoder(os.Stdout).Encode(results)
}

func apart(text []byte) (adapted map[string]any) {
	var request map[string]any
	json.Unmarshal(text, &request)
	model, hasModel := request["model"].(string)
	delete(request, "model")
	text, _ = json.Marshal(adaptRequestFor(request, modelID(model)))
	json.Unmarshal(text, &adapted)
	if hasModel {
		adapted["model"] = model
	}
	return adapted
}
`;

const GO_MOD = "module example.com/table\n\ngo 1.18\n";
const OWN_PARTS = ["body", "body-for", "map", "batches"];
const LIBRARY_PARTS = ["sdk", "converse", "converse-stream", "invoke-model", "invoke-model-stream"];

test.each(VARIANTS)("adapts the table: $name", ({ generate, rows }) => {
  const adapter = generate(blueprintFor("main"), OWN_PARTS);
  const dir = project({ "go.mod": GO_MOD, "main.go": MAIN, "adapter.go": adapter });
  const all = [...rows, ...batchOf(rows)];
  expect(resultsOf(dir, ["go", "run", "."], all)).toEqual(expectedIn(all, ["any", "map", "apart"]));
});

test("keeps the order of a schema's properties, and leaves a failure to the caller", () => {
  const main = `package main

import (
	"encoding/json"
	"fmt"
)

func main() {
	schema := \`{"z":1,"a":12345678901234567890}\`
	body, _ := json.Marshal(adaptRequest(json.RawMessage(\`{"model":"claude-opus-4-7","thinking":{"type":"enabled","budget_tokens":2000},"tools":[\` + schema + \`],"output_config":{"format":\` + schema + \`}}\`)))
	_, err := json.Marshal(adaptRequest(func() {}))
	fmt.Println(string(body), err != nil, adaptRequest(nil))
}
`;
  const adapter = VARIANTS[0].generate(blueprintFor("main"), ["body"]);
  const output = succeed(project({ "go.mod": GO_MOD, "main.go": main, "adapter.go": adapter }), [
    "go",
    "run",
    ".",
  ]);
  expect(output.split('{"z":1,"a":12345678901234567890}')).toHaveLength(3);
  expect(output).toMatch(/"adaptive".* true <nil>/);
});

test("is as gofmt writes it with any part, and passes go vet", () => {
  const selections = [
    ...[...OWN_PARTS, ...LIBRARY_PARTS].map((part) => [part]),
    [...OWN_PARTS, ...LIBRARY_PARTS],
  ];
  const files = VARIANTS.flatMap(({ name, generate }) =>
    selections.map((parts, at) => {
      const folder = parts.some((part) => LIBRARY_PARTS.includes(part)) ? "library" : "own";
      return [
        `${folder}/${name}${at}/adapter.go`,
        generate(blueprintFor(at % 2 ? SHARED_PACKAGE : "client"), parts),
      ];
    }),
  );
  const dir = project({ "go.mod": GO_MOD, ...Object.fromEntries(files) });
  expect(succeed(dir, ["gofmt", "-d", "."])).toBe("");
  succeed(dir, ["go", "vet", "./own/default0", "./own/effort1", "./own/aliases2"]);
});
