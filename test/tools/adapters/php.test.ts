/** The PHP adapter, run on the table of requests. */

import { describe, expect, test } from "vitest";
import { blueprintFor, CLASS } from "../../../src/rewrite/adapter/php/blueprint.js";
import { VARIANTS } from "../../adapters/table.js";
import { project } from "../../support/sandbox.js";
import { asConverse, batchOf, expectedIn, resultsOf } from "./rows.js";

const program = (ways: string) => `<?php
require __DIR__ . '/adapter.php';
use Shop\\AdaptiveThinking;
set_error_handler(fn ($level, $message) => throw new Error($message));

/** Takes arguments as the SDK does, and gives back the body. */
class Messages {
    public function create(int $maxTokens, array $messages, string $model, ?array $outputConfig = null, ?float $temperature = null, ?array $thinking = null, ?int $topK = null, ?float $topP = null) {
        $keys = ['max_tokens' => $maxTokens, 'output_config' => $outputConfig, 'top_k' => $topK, 'top_p' => $topP];
        return array_filter($keys + compact('messages', 'model', 'temperature', 'thinking'), fn ($value) => $value !== null);
    }
}

function throughSdk(array $request) {
    $named = array_combine(preg_replace_callback('/_(.)/', fn ($match) => strtoupper($match[1]), array_keys($request)), $request);
    unset($named['maxTokens']);
    return AdaptiveThinking::adapted(new Messages())->create($request['max_tokens'], ...$named);
}

function throughInvokeModel(array $request) {
    $body = json_encode(array_diff_key($request, ['model' => 1]));
    $input = AdaptiveThinking::adaptInvokeModel(['modelId' => $request['model'], 'body' => $body]);
    return ['model' => $input['modelId']] + json_decode($input['body'], true);
}

echo json_encode(array_map(fn ($request) => [${ways}], json_decode(stream_get_contents(STDIN), true)));
`;

const BODIES = {
  array: "AdaptiveThinking::adapt($request)",
  object: "AdaptiveThinking::adapt(json_decode(json_encode($request)))",
  text: "json_decode(AdaptiveThinking::adapt(json_encode($request)))",
};

describe.each(VARIANTS)("$name", ({ generate, rows }) => {
  test.each([
    [["body", "batches"], [...rows, ...batchOf(rows)], BODIES],
    [["sdk"], rows, { sdk: "throughSdk($request)" }],
    [["invoke-model"], rows, { invoke: "throughInvokeModel($request)" }],
    [["converse"], asConverse(rows), { converse: "AdaptiveThinking::adaptConverse($request)" }],
  ])("adapts the table with %j", (parts, requests, ways) => {
    const calls = Object.entries(ways).map(([way, code]) => `'${way}' => ${code}`);
    const adapter = generate(blueprintFor({ name: CLASS, namespace: "Shop", strict: true }), parts);
    const dir = project({ "main.php": program(calls.join(", ")), "adapter.php": adapter });
    expect(resultsOf(dir, ["php", "main.php"], requests)).toEqual(
      expectedIn(requests, Object.keys(ways)),
    );
  });
});
