/** The choices that make up a program, in no language. The first of each list is the simplest. */

import fc from "fast-check";

export const OLD = "claude-haiku-4-5";
export const BOTH = "claude-sonnet-4-6";
export const NEW = "claude-opus-4-7";
export const NEWEST = "claude-opus-5-5";
export const FUTURE = "claude-opus-7-1";
export const FOREIGN = "glm-5";

const pick = fc.constantFrom;
type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
const record = <Fields extends Record<string, fc.Arbitrary<unknown>>>(fields: Fields) =>
  fc.record(fields as never, { noNullPrototype: true }) as fc.Arbitrary<{
    [Key in keyof Fields]: Drawn<Fields[Key]>;
  }>;
const mostly = <const Usual, const Rare>(usual: Usual, ...rare: Rare[]) =>
  fc.oneof({ withCrossShrink: true }, fc.constant(usual), pick(...rare));

/** Shapes that are often declined are drawn less, so that most of a run is spent on edits. */
const seldom = <Usual, const Rare>(usual: fc.Arbitrary<Usual>, ...rare: Rare[]) =>
  fc.oneof(
    { withCrossShrink: true },
    { arbitrary: usual, weight: 14 },
    { arbitrary: pick(...rare), weight: 1 },
  );

const setting = seldom(
  pick(
    ...(["temperature 1", "temperature 0.3", "temperature by thinking", "top_p", "top_k"] as const),
    ...(["format", "effort", "format and effort", "system", "limit from budget"] as const),
    ...(["betas", "only obsolete betas", "shared betas", "old model", "new model"] as const),
    ...(["given model", "thinking", "disabled", "no thinking", "no temperature"] as const),
  ),
  ...(["nested effort", "nested format", "no output_config", "appended beta"] as const),
  ...(["other budget", "display", "read thinking"] as const),
);

/** The first three are right. The others send a budget to models that reject it. */
const MODEL_TESTS = ["old", "listed", "parsed", "not 4.7", "not listed", "not opus 4"] as const;
export const testsModel = (when: string) => (MODEL_TESTS as readonly string[]).includes(when);

const placement = {
  place: seldom(
    pick("literal", "assignment", "merge", "base", "spread", "helper's result", "filled", "call"),
    ...(["default", "copy", "alias"] as const),
  ),
  when: seldom(
    mostly("always", "think", "think", "flag", "not think", "both", "budget"),
    ...MODEL_TESTS,
  ),
  form: pick("if", "ternary", "else", "early", "loop", "variable"),
  /** What is written when the condition fails. */
  otherwise: seldom(mostly(null, null, "disabled", "thinking", "temperature 0.3"), "adaptive"),
};

const step = record({
  settings: fc.array(setting, { minLength: 1, maxLength: 2 }),
  ...placement,
  otherwise: fc.constant(null),
});

const anyId = pick(NEW, BOTH, NEWEST, FUTURE, OLD, FOREIGN);

const choices = record({
  model: record({
    from: pick(
      ...(["literal", "parameter", "constant", "local", "ternary", "table"] as const),
      ...(["environment", "fallback", "helper", "reassigned", "file", "subclass"] as const),
    ),
    id: seldom(pick(NEW, BOTH, NEWEST, FUTURE, NEW, BOTH, OLD), FOREIGN),
    other: anyId,
  }),
  budget: record({
    from: mostly(
      "literal",
      "parameter",
      "constant",
      "local",
      "capped",
      "ternary",
      "table",
      "level",
      "parameter",
      "or none",
    ),
    amount: pick(4000, 1024, 2048, 2049, 9999, 10_000, 32_000, 32_001),
  }),
  thinking: record({
    from: seldom(
      mostly("literal", "local", "constant", "helper", "file"),
      "spread",
      "built",
      "display",
      "conditional type",
    ),
    beside: fc.array(setting, { maxLength: 1 }),
    ...placement,
  }),
  before: fc.array(step, { maxLength: 1 }),
  after: fc.array(step, { maxLength: 2 }),
  holder: mostly("inline", "variable", "helper", "field", "module", "closure", "subclass"),
  sending: mostly(
    "once",
    ...(["stream", "wrapper", "twice", "retry", "loop", "models"] as const),
    ...(["early return", "sibling", "copy"] as const),
  ),
  /** What lies between the code that builds a request and the network. */
  route: mostly(
    "direct",
    ...(["alias", "wrapper", "keywords", "retrier", "service", "overridden", "fallback"] as const),
    ...([
      "http",
      "http layer",
      "clone",
      "defaults",
      "budget reader",
      "sieve",
      "hooks",
      "queue",
    ] as const),
  ),
  reply: mostly(
    null,
    null,
    null,
    null,
    null,
    "first",
    "second",
    "tested",
    "last",
    "helper",
    "thought",
    "pair",
    "rest",
    "each",
    "chosen",
  ),
  /** The project's own choice between a budget and adaptive thinking. */
  ownTest: fc.oneof(
    { arbitrary: fc.constant(null), weight: 6 },
    { arbitrary: pick(...MODEL_TESTS), weight: 1 },
  ),
  /** What changes between two sendings. */
  between: setting,
  flags: record({
    open: pick("guard", "guard", "guard", "guard", "assume", "none"),
    effort: mostly(undefined, undefined, undefined, "low", "max"),
    display: mostly(true, true, true, false),
    target: mostly(null, null, null, "any", "named"),
  }),
  layout: record({
    /** For each declaration in turn, whether a new file starts after it. */
    cuts: fc.array(fc.boolean(), { maxLength: 6, size: "max" }),
    imports: mostly("names", "names", "namespace", "index"),
    isPackage: fc.boolean(),
    isPublic: fc.boolean(),
    typed: fc.boolean(),
    oneLine: fc.boolean(),
    indent: pick("    ", "  ", "\t"),
    quote: pick('"', "'"),
    terse: fc.boolean(),
    comments: fc.boolean(),
    newline: pick("\n", "\r\n"),
    bom: fc.boolean(),
    finalNewline: pick(true, false),
  }),
});

export type Plan = Drawn<typeof choices>;

export const plans = choices.map((plan): Plan => {
  if (!plan.ownTest) return plan;
  const thinking = { ...plan.thinking, when: plan.ownTest, otherwise: "adaptive" } as const;
  return { ...plan, thinking, model: { ...plan.model, from: "parameter" } };
});
export type Layout = Plan["layout"];
export type Setting = Drawn<typeof setting>;
export type Step = Omit<Plan["thinking"], "from" | "beside"> & { settings: Setting[] };

/** The model that `--assume-model` names, which is then the only one given at run time. */
const assumed = ({ flags, model }: Plan) => {
  if (flags.open !== "assume") return undefined;
  // What is read from a file is chosen at run time too.
  if (model.from === "file") return model.id === FOREIGN ? undefined : model.id;
  return [OLD, BOTH].includes(model.other) ? model.other : NEW;
};

export function optionsOf(plan: Plan) {
  const { open, effort, display, target } = plan.flags;
  const { id } = plan.model;
  const moves = { any: NEWEST, named: `${id}=${NEWEST}` };
  const isMovable = target === "any" || ![FOREIGN, FUTURE, NEWEST].includes(id);
  return {
    guard: open === "none" ? false : undefined,
    assumeModel: assumed(plan),
    effort,
    display,
    targetModel: target && isMovable ? [moves[target]] : undefined,
  };
}

export type Input = [model: string, think: boolean, budget: number, flag: boolean];

/** One loaded program gets them all in turn, so state that leaks between calls shows. */
export function inputsOf(plan: Plan): Input[] {
  const only = assumed(plan);
  const mayBeUnset =
    ["environment", "fallback"].includes(plan.model.from) &&
    !JSON.stringify(plan).includes("given model");
  const budgets = [2048, 2049, 9999, 10_000, 40_000, 1024, 0, 4000, 0];
  return (only ? [only, only, ""] : [NEW, OLD, BOTH, FOREIGN, NEWEST, FUTURE, OLD, ""])
    .filter((model) => model || mayBeUnset)
    .flatMap((model) =>
      [true, false].flatMap((think) => [false, true].map((flag) => ({ model, think, flag }))),
    )
    .map(({ model, think, flag }, at) => [model, think, budgets[at % budgets.length], flag]);
}
