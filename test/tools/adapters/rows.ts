import { succeed } from "../../support/sandbox.js";

/**
 * Runs a program that reads a list of requests and prints, for each, a map from every way of
 * adapting it to the result.
 */
export function resultsOf(dir, command, rows) {
  const input = JSON.stringify(rows.map(({ request }) => request));
  const results = JSON.parse(succeed(dir, command, { input, env: { GOTOOLCHAIN: "local" } }));
  return rows.map(({ name }, at) => [name, results[at]]);
}

export function expectedIn(rows, ways: string[]) {
  return rows.map(({ name, expected }) => [
    name,
    Object.fromEntries(ways.map((way) => [way, expected])),
  ]);
}

/** The rows as one batch. */
export function batchOf(rows) {
  const listing = (side) => ({
    requests: rows.map((row, at) => ({ custom_id: `r${at}`, params: row[side] })),
  });
  return [{ name: "batch", request: listing("request"), expected: listing("expected") }];
}

/** The rows in the form that Bedrock's Converse takes, with its keys in the SDK's case. */
export function asConverse(rows, spell = (key: string) => key) {
  const convert = ({ model, max_tokens, messages, temperature, top_p, ...fields }) => ({
    [spell("modelId")]: model,
    messages,
    [spell("inferenceConfig")]: {
      [spell("maxTokens")]: max_tokens,
      temperature,
      [spell("topP")]: top_p,
    },
    ...(Object.keys(fields).length > 0 && { [spell("additionalModelRequestFields")]: fields }),
  });
  return rows.map(({ name, request, expected }) => ({
    name,
    request: convert(request),
    expected: convert(expected),
  }));
}
