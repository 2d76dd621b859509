/** The values in a generated request, and the declarations that they need. */

import { BOTH, NEW, OLD, type Plan, type Setting, type Step } from "./plan.js";
import type { Member, Method, Syntax } from "./syntax.js";

export const INPUTS = "model, think, budget, flag";

/** A member of the request, or a statement about a request that already exists. */
export type Change = [key: string, value: string] | ((target: string) => string);

export class Values {
  /** The module's declarations, and those of the function being written. */
  readonly top: string[] = [];
  locals: string[] = [];
  /** The project's files that are not code. */
  readonly data: Record<string, string> = {};
  #names = 0;
  #shared = new Map<string, string>();

  constructor(
    readonly plan: Plan,
    readonly code: Syntax,
  ) {}

  name = (stem: string) => `${stem}${++this.#names}`;

  local(stem: string, value: string, declare = this.code.constant) {
    const name = this.name(stem);
    this.locals.push(declare(name, value));
    return name;
  }

  /** At the top of the module, and shared by all who ask, unless the value needs an input. */
  constant(stem: string, value: string) {
    if (/\b(model|think|budget|flag|[a-z]+\d+)\b/.test(value.replace(/(["']).*?\1/g, "")))
      return this.local(stem, value);
    if (!this.#shared.has(value)) {
      this.#shared.set(value, this.name(stem.toUpperCase()));
      this.top.push(this.code.constant(this.#shared.get(value)!, value));
    }
    return this.#shared.get(value)!;
  }

  scope(write: () => string[]) {
    const outer = this.locals;
    this.locals = [];
    const body = write();
    const whole = [...this.locals, ...body];
    this.locals = outer;
    return whole;
  }

  /** The name of a function or a class, which is declared when it is first asked for. */
  declared(stem: string, write: (name: string) => string) {
    if (!this.#shared.has(stem)) {
      const name = this.#outerName(stem);
      this.#shared.set(stem, name);
      this.top.push(write(name));
    }
    return this.#shared.get(stem)!;
  }

  #outerName = (stem: string) => this.name(this.plan.layout.isPublic ? `app_${stem}` : `_${stem}`);

  /** Declares a function of the inputs, and gives its call. */
  helper(stem: string, write: () => string[], target?: string) {
    const name = this.#outerName(stem);
    this.top.push(this.code.function(name, target ? `body, ${INPUTS}` : INPUTS, this.scope(write)));
    return `${name}(${target ? `${target}, ` : ""}${INPUTS})`;
  }

  #table(stem: string, small: string, large: string, keys = ["small", "large"]) {
    const { object, ternary, text } = this.code;
    const table = this.constant(
      stem,
      object([
        [keys[0], small],
        [keys[1], large],
      ]),
    );
    return `${table}[${ternary("flag", text(keys[1]), text(keys[0]))}]`;
  }

  #configured(key: string) {
    const { code, plan } = this;
    const thinking = { type: "enabled", budget_tokens: plan.budget.amount };
    const used = { ...(plan.thinking.from === "file" && { thinking }) };
    this.data["config.json"] = JSON.stringify({ model: plan.model.id, ...used }, null, 2);
    return code.at(this.constant("settings", code.load("config.json")), key);
  }

  /** An instance of a class, or on `flag` of its subclass. */
  eitherClass(stem: string, methods: () => Method[], overrides: () => Method[], given = "") {
    const { code } = this;
    const parent = this.declared(`${stem}`, (name) => code.class(name, methods()));
    const child = this.declared(`Other${stem}`, (name) => code.class(name, overrides(), parent));
    const [yes, no] = [child, parent].map((name) => `${code.new(name)}(${given})`);
    return this.local("instance", code.ternary("flag", yes, no));
  }

  model(): string {
    const { code } = this;
    const [id, other] = [this.plan.model.id, this.plan.model.other].map(code.text);
    return {
      literal: () => id,
      parameter: () => "model",
      constant: () => this.constant("writer", id),
      local: () => this.local("writer", id),
      ternary: () => code.ternary("flag", other, id),
      table: () => this.#table("writers", id, other),
      environment: () => this.local("writer", code.environment(id)),
      fallback: () => code.or("model", id),
      helper: () =>
        this.helper("pick", () => [code.if("flag", [code.return(other)]), code.return(id)]),
      file: () => this.#configured("model"),
      subclass: () => {
        const choose = (): Method => ["choose", "", [code.return(`${code.self}.name()`)]];
        const named = (value: string): Method => ["name", "", [code.return(value)]];
        return `${this.eitherClass(
          "Writer",
          () => [named(id), choose()],
          () => [named(other)],
        )}.choose()`;
      },
      reassigned: () => {
        const name = this.local("writer", "model", code.variable);
        this.locals.push(code.if("flag", [code.assign(name, other)]));
        return name;
      },
    }[this.plan.model.from]();
  }

  #budget(): string {
    const amount = String(this.plan.budget.amount);
    return {
      literal: () => amount,
      parameter: () => "budget",
      constant: () => this.constant("tokens", amount),
      local: () => this.local("tokens", amount),
      capped: () => this.code.min("budget", amount),
      ternary: () => this.code.ternary("flag", "16000", amount),
      table: () => this.#table("sizes", amount, "16000"),
      level: () => this.#table("levels", "3000", "8000", ["low", "high"]),
      "or none": () => this.code.ternary("flag", "0", amount),
    }[this.plan.budget.from]();
  }

  #thinking(): string {
    const { code } = this;
    const type: Member = ["type", code.text("enabled")];
    const manual = (...more: Member[]) =>
      code.object([type, ["budget_tokens", this.#budget()], ...more]);
    return {
      literal: () => manual(),
      display: () => manual(["display", code.text("omitted")]),
      local: () => this.local("config", manual()),
      constant: () => this.constant("config", manual()),
      helper: () => this.helper("config", () => [code.return(manual())]),
      spread: () => code.object([this.constant("config", manual())]),
      file: () => this.#configured("thinking"),
      "conditional type": () => {
        const kind = code.ternary("think", code.text("enabled"), code.text("disabled"));
        const name = this.local("config", code.object([["type", kind]]));
        const budget = this.#budget();
        this.locals.push(code.if("think", [code.assign(code.at(name, "budget_tokens"), budget)]));
        return name;
      },
      built: () => {
        const name = this.local("config", code.object([type]));
        const budget = this.#budget();
        this.locals.push(code.assign(code.at(name, "budget_tokens"), budget));
        return name;
      },
    }[this.plan.thinking.from]();
  }

  condition(when: Exclude<Step["when"], "always">): string {
    const { code } = this;
    const listed = (stem: string, ...ids: string[]) =>
      code.isListed("model", this.constant(stem, code.array(ids.map(code.text))));
    const isOld = (name: string) =>
      code.function(name, "name", [code.return(code.matches("name", "-(3|4-[0-5])"))]);
    return {
      think: () => "think",
      flag: () => "flag",
      "not think": () => code.not("think"),
      both: () => code.and("think", "flag"),
      budget: () => "budget > 2048",
      old: () => code.contains("model", "4-5"),
      listed: () => listed("older", OLD, BOTH),
      parsed: () => `${this.declared("is_old", isOld)}(model)`,
      "not 4.7": () => code.not(code.contains("model", "4-7")),
      "not listed": () => code.not(listed("newer", NEW, BOTH)),
      "not opus 4": () => code.not(code.matches("model", "opus-4-[6-9]")),
    }[when]();
  }

  change(setting: Setting | "adaptive"): Change {
    const { code } = this;
    const { text, object, array } = code;
    const format: Member = ["format", object([["type", text("json_schema")]])];
    const effort: Member = ["effort", text("medium")];
    const [obsolete, current] = [
      text("interleaved-thinking-2025-05-14"),
      text("files-api-2025-04-14"),
    ];
    const inside =
      (key: string, write: (inner: string, target: string) => string) => (target: string) =>
        code.if(code.get(target, key), [write(code.at(target, key), target)]);
    const nested = (key: string, [inner, value]: [string, string]) =>
      inside(key, (record) => code.assign(code.at(record, inner), value));
    const changes: Record<typeof setting, () => Change> = {
      thinking: () => ["thinking", this.#thinking()],
      disabled: () => ["thinking", object([["type", text("disabled")]])],
      adaptive: () => ["thinking", object([["type", text("adaptive")]])],
      "no thinking": () => (target) => code.remove(target, "thinking"),
      "other budget": () => nested("thinking", ["budget_tokens", "1500"]),
      display: () => nested("thinking", ["display", text("omitted")]),
      "read thinking": () =>
        inside("thinking", (thinking, target) =>
          code.assign(code.at(target, "system"), code.at(thinking, "type")),
        ),
      "limit from budget": () => ["max_tokens", `50000 + (${this.#budget()})`],
      "temperature 1": () => ["temperature", "1"],
      "temperature 0.3": () => ["temperature", "0.3"],
      "temperature by thinking": () => ["temperature", code.ternary("think", "1", "0.3")],
      "no temperature": () => (target) => code.remove(target, "temperature"),
      top_p: () => ["top_p", "0.97"],
      top_k: () => ["top_k", "5"],
      format: () => ["output_config", object([format])],
      effort: () => ["output_config", object([effort])],
      "format and effort": () => [
        "output_config",
        this.constant("output", object([format, effort])),
      ],
      "nested effort": () => nested("output_config", effort),
      "nested format": () => nested("output_config", format),
      "no output_config": () => (target) => code.remove(target, "output_config"),
      betas: () => ["betas", array([obsolete, current])],
      "only obsolete betas": () => ["betas", array([obsolete, text("effort-2025-11-24")])],
      "shared betas": () => ["betas", this.constant("betas", array([current, obsolete]))],
      "appended beta": () => inside("betas", (betas) => code.append(betas, obsolete)),
      "old model": () => ["model", text(OLD)],
      "new model": () => ["model", text(NEW)],
      "given model": () => ["model", "model"],
      system: () => ["system", text("Be brief.")],
    };
    return changes[setting]();
  }
}
