/** The Ruby adapter, run on the table of requests. */

import { describe, expect, test } from "vitest";
import { blueprintFor, MODULE } from "../../../src/rewrite/adapter/ruby/blueprint.js";
import { VARIANTS } from "../../adapters/table.js";
import { project } from "../../support/sandbox.js";
import { asConverse, batchOf, expectedIn, resultsOf } from "./rows.js";

const program = (ways: string) => `
def Warning.warn(message, **) = raise(message)
module Shop
  JSON = String = Hash = nil
end
require_relative "adapter"
Adapter = Shop::AdaptiveThinking

# Gives back what it is sent.
class Echo
  def create(params) = params
  def converse(params, options = {}) = params
  def invoke_model(params) = JSON.parse(params[:body]).merge("model" => params[:model_id])
end

def strings(request) = JSON.parse(request.to_json, freeze: true)

requests = JSON.parse($stdin.read, symbolize_names: true, freeze: true)
puts requests.map { |request| { ${ways} } }.to_json
`;

const BODIES = {
  symbols: "Adapter.adapt(request)",
  strings: "Adapter.adapt(strings(request)).select { |key, _| key.is_a?(String) }",
  text: "JSON.parse(Adapter.adapt(request.to_json))",
};
const CLIENT = "Adapter.adapted(Echo.new)";
const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

describe.each(VARIANTS)("$name", ({ generate, rows }) => {
  test.each([
    [["body", "batches"], [...rows, ...batchOf(rows)], BODIES],
    [["sdk"], rows, { keywords: `${CLIENT}.create(**request)`, hash: `${CLIENT}.create(request)` }],
    [
      ["invoke-model"],
      rows,
      {
        invoke: `${CLIENT}.invoke_model(model_id: request[:model], body: request.except(:model).to_json)`,
      },
    ],
    [["converse"], asConverse(rows, snakeCase), { converse: `${CLIENT}.converse(request)` }],
  ])("adapts the table with %j", (parts, requests, ways) => {
    const calls = Object.entries(ways).map(([way, code]) => `${way}: ${code}`);
    const adapter = generate(
      blueprintFor({ openers: ["module Shop"], name: MODULE, quote: "'" }),
      parts,
    );
    const dir = project({ "main.rb": program(calls.join(", ")), "adapter.rb": adapter });
    expect(resultsOf(dir, ["ruby", "-w", "main.rb"], requests)).toEqual(
      expectedIn(requests, Object.keys(ways)),
    );
  });
});
