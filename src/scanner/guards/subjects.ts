/** Finds out which inputs of a test are the model's id, and what else the test reads. */

import {
  type Decision,
  type Limits,
  type Suppositions,
  explore,
  valueAt,
} from "../../analysis/evaluate/run/index.js";
import { Pattern, Table, type Value } from "../../analysis/evaluate/values.js";
import { refuel } from "../../analysis/fuel.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { textOf } from "../../analysis/names/program.js";
import type { Call, Expression, FunctionForm, Node } from "../../languages/core/forms.js";
import { someBelow } from "../../languages/core/tree.js";
import { type Catalogue, isSdkConstant } from "../../models/catalogue.js";
import { isPartOfId, probeFor } from "./ids.js";

/** `model`, `self._model_id`, `model.id`, `getModel()`, `os.getenv("CLAUDE_MODEL")`. */
const NAMES_A_MODEL =
  /(^|[\s.$@#_"]|get|_?(claude|anthropic)_?)model([._]?(id|name))?(\(\)|"\))?$/i;
/** The same, but not one model among several, such as `OPUS_MODEL`. */
const IS_THE_MODEL = /^(self\.)?[$@#_]*((claude|anthropic)_?)?model(_?(id|name))?$/i;
const TOPICAL =
  /model|claude|anthropic|opus|sonnet|haiku|adaptive|think|reason|budget|effort|legacy|support|capab|version/i;

const MODE_VALUE =
  /[(,]"?[\w.]*(adaptive|auto|manual|legacy|budget|enabled|extended|fixed)[\w-]*"?\)$/i;
const MODE_FLAG =
  /adaptive|legacy|manual|supports?_?(auto|effort|think|reason|extended|budget|temp|sampl)|capab|(needs|requires|uses)_?budget|\bis_?(new|old|modern)/i;

/** Whether a decision is about a capability or a mode that comes from configuration. */
export function isAboutMode({ about: { text } }: Decision): boolean {
  return text.startsWith("==(")
    ? MODE_VALUE.test(text) || (/,(true|false)\)$/.test(text) && MODE_FLAG.test(text))
    : MODE_FLAG.test(text);
}

/** No model has this id, so no constant is mistaken for a value that is made from it. */
const STAND_IN = "claude-opus-4-19";

export const A_GLANCE: Limits = { paths: 12, steps: 12_000 };

const SPEAKS_OF_MODELS =
  /model|claude|opus|sonnet|haiku|adaptive|legacy|support|["'/-]\d[-.]\d|-\d-/i;

/** A quick look at the test's own text, and at that of the names in it. */
export function maySpeakOfModel(test: Expression): boolean {
  const speaks = (node: Node | undefined): boolean => !!node && SPEAKS_OF_MODELS.test(textOf(node));
  return (
    speaks(test) ||
    someBelow(test, (node) => !!bindingOf(node)?.definitions.map(valueOfDefinition).some(speaks))
  );
}

export interface Reading {
  /** It uses the id. */
  model: boolean;
  /** It hands the id to something that is not understood. */
  blind: boolean;
  mode: boolean;
  /** All its paths have been seen. */
  whole: boolean;
  /** The ids, parts of ids and patterns that it holds the id against. */
  parts: Set<string>;
  /** The inputs that it takes the id from. */
  inputs: Set<string>;
  /** Its value, if that is fixed. */
  constant?: Value;
}

export class Subjects {
  /** The inputs that are taken to be the id, besides those that are named so. */
  readonly found = new Set<string>();
  /** The inputs that hold the manual setting. */
  readonly settings = new Set<string>();
  readonly relied = new Set<Binding>();
  readonly tangled = new Set<FunctionForm>();
  /** For all of one site's trials together. */
  pathsLeft = 2500;
  triesInVain = 0;
  readonly #readings = new Map<Expression, Reading>();

  constructor(
    readonly catalogue: Catalogue,
    readonly callsOf: (callee: FunctionForm) => Call[] = () => [],
  ) {}

  /** `reading` is told of what the code does with the id. */
  supposing(id: string, reading?: Reading): Suppositions {
    const { catalogue, found, settings, callsOf, tangled, relied } = this;
    const lower = id.toLowerCase();
    const manual = new Table()
      .set("type", "enabled")
      .set("budget_tokens", 2048)
      .set("budgetTokens", 2048);
    return {
      callsOf,
      found,
      tangled,
      relied,
      valueOf(input) {
        if (settings.has(input)) return manual;
        if (/claude/i.test(input) && isSdkConstant(input)) {
          const named = probeFor(input, catalogue).id;
          reading?.parts.add(named);
          return named;
        }
        if (!found.has(input) && !NAMES_A_MODEL.test(input)) return undefined;
        if (reading) reading.model = true;
        reading?.inputs.add(input.replace(/ as \S+$/, ""));
        return id;
      },
      meets(inputs, known, whole) {
        const isOwn = typeof known === "string" && known.toLowerCase().includes(lower);
        if (isOwn || !isPartOfId(known, whole, catalogue)) return;
        for (const input of inputs) found.add(input);
      },
      concerns: (known) => isMadeFrom(known, lower),
      isInput: (name, known) =>
        IS_THE_MODEL.test(name) &&
        typeof known === "string" &&
        catalogue.identify(known).kind === "claude",
      isWorthFinding: (name) => TOPICAL.test(name),
      notices(known) {
        const text = known instanceof Pattern ? known.source : known;
        if (
          reading &&
          typeof text === "string" &&
          !text.includes(id) &&
          isPartOfId(known, false, catalogue)
        )
          reading.parts.add(text);
      },
    };
  }

  /** Repeats the work until it has found no new subject. */
  untilSettled<Result>(work: () => Result): Result {
    for (;;) {
      const before = this.found.size;
      const result = work();
      if (this.found.size === before) return result;
    }
  }

  read(test: Expression): Reading {
    const reading = this.#readings.get(test) ?? this.untilSettled(() => this.#glanceAt(test));
    this.#readings.set(test, reading);
    return reading;
  }

  #glanceAt(test: Expression): Reading {
    const reading: Reading = {
      model: false,
      blind: false,
      mode: false,
      whole: false,
      parts: new Set(),
      inputs: new Set(),
    };
    const before = this.found.size;
    refuel();
    reading.whole = explore(test, this.supposing(STAND_IN, reading), A_GLANCE, (path) => {
      const value = path.settle(valueAt(test, path));
      path.holds(value);
      reading.constant = reading.model || path.decisions.length ? undefined : value;
      reading.blind ||= path.decisions.some(({ about }) => about.blind);
      reading.mode ||= path.decisions.some(isAboutMode);
      return this.found.size > before;
    });
    reading.blind ||= reading.model && !reading.whole && !reading.parts.size;
    // Whatever a budget is worked out from, a test of it is a test of the budget.
    if (
      /(budget|tokens)\W*(>|<|[!=]=+|is\b|$)/i.test(textOf(test)) &&
      !MODE_FLAG.test(textOf(test))
    )
      reading.blind = false;
    return reading;
  }
}

/** The id, a part of it, or its version. */
function isMadeFrom(known: Value, id: string): boolean {
  if (known instanceof Table)
    return (
      !known.more &&
      known.entries.size < 9 &&
      [...known.entries.keys()].some((key) => NAMES_A_MODEL.test(key))
    );
  if (typeof known !== "string" || known.length < 3) return false;
  const text = known.toLowerCase();
  return (
    text.includes(id) ||
    (/\d/.test(text) && id.includes(text.replace(/\.0$/, "").replaceAll(".", "-")))
  );
}
