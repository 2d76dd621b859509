/** Why a site has its outcome, as reports name it. A fixture reaches each. */
export const REASONS = {
  // Settled
  "model-proven": "Every possible model takes adaptive thinking",
  "model-tested": "A test of the model picks the form at run time",
  "sends-adapted": "Its sends go through the adapter",
  "manual-only": "Every possible model has only manual thinking",
  "not-claude": "The model is another vendor's",
  "own-guard": "The project's own test of the model is right",
  "unverified-guard": "The project's own test cannot be evaluated, and is trusted",
  suppressed: "A comment or the config turns its rule off",

  // Left for review
  "stale-guard": "The project's own test sends a budget to a model that rejects it",
  "not-read": "The code around it could not be read",
  "sdk-too-old": "The pinned client library lacks what the edit would write",
  "no-adapter": "No adapter knows this library in this language",
  "model-switches": "The library may change the model after the adapter has run",
  "forces-tool": "With adaptive thinking the library would force a tool for structured output",
  unwritable: "The edit cannot be written at this place",
} as const;

export type ReasonCode = keyof typeof REASONS;
