/** Why a site has its outcome, as reports name it. A fixture reaches each. */
export const REASONS = {
  // Settled
  "model-proven": "Every possible model takes adaptive thinking",
  "model-tested": "A test of the model picks the form at run time",
  "sends-adapted": "Its sends go through the adapter",
  "manual-only": "Every possible model has only manual thinking",
  "not-claude": "The model is another vendor's",
  "library-converts": "The library itself sends adaptive thinking where a budget is rejected",
  "own-guard": "The project's own test of the model is right",
  "unverified-guard": "The project's own test cannot be evaluated, and is trusted",
  suppressed: "A comment or the config turns its rule off",

  // Left for review
  "model-open": "The model is chosen at run time, or may be old or new",
  "not-exclusive": "Code that is not in view may use the setting or its request",
  "setting-inspected": "Other code reads, changes or replaces the setting",
  "setting-indirect": "The setting is built too far from its request to be edited in place",
  "effort-unplaced": "The effort cannot be set together with the setting alone",
  "sampling-stays": "A sampling value cannot be left out of this request alone",
  "limit-changes": "The output limit that is sent would change",
  "type-refuses": "A declared type has no place for adaptive thinking or the effort",
  "reply-by-position": "The reply is read by position, in a way that has no fix",
  "no-send": "No send is in reach",
  "handed-to-library": "The setting is handed to a library that is not known",
  "made-in-middleware": "The setting is made after any adapter has run",
  "spelling-unconfirmed": "The adaptive spelling is not confirmed for this receiver",
  "move-blocked": "A request that gets this id would break on the new model",
  "id-read": "A table, a check or a type knows the old id and not the new one",
  "id-unknown": "The new model's id on this platform is not known",
  "other-files": "The edit needs files that the run was not given",
  "stale-guard": "The project's own test sends a budget to a model that rejects it",
  "not-read": "The code around it could not be read",
  "sdk-too-old": "The pinned client library lacks what the edit would write",
  "no-adapter": "No adapter knows this library in this language",
  "model-switches": "The library may change the model after the adapter has run",
  "forces-tool": "With adaptive thinking the library would force a tool for structured output",
  unwritable: "The edit cannot be written at this place",
} as const;

export type ReasonCode = keyof typeof REASONS;
