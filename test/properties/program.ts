/** Writes a plan as a project whose module `main` exports `ask(model, think, budget, flag)`. */

import type { Plan, Setting, Step } from "./plan.js";
import { link } from "./link.js";
import { Routes } from "./routes.js";
import type { Member, Method, Syntax } from "./syntax.js";
import { type Change, INPUTS } from "./values.js";

const isMember = (change: Change) => typeof change !== "function";
const IN_A_LITERAL = ["literal", "base", "spread", "helper's result", "call"];
const NEEDS_A_REQUEST = /^(no |nested |appended |read |other |display)/;

class Program extends Routes {
  #arms({ settings, otherwise, when }: Step) {
    const no = otherwise && when !== "always" ? [this.change(otherwise)] : [];
    return [settings.map((setting) => this.change(setting)), no];
  }

  /** A step as members of a record. */
  #members(step: Step): Member[] {
    const { code } = this;
    const [yes, no] = this.#arms(step).map((changes) => changes.filter(isMember));
    if (step.when === "always") return yes;
    const test = this.condition(step.when);
    if (step.form === "if" && no.length === 0) return [code.spreadIf(test, code.object(yes))];
    if (step.form !== "ternary" && step.form !== "variable")
      return [`(${code.ternary(test, code.object(yes), code.object(no))})`];
    return yes.map(([key, value]) => {
      const fallback = no.find(([other]) => other === key)?.[1];
      const other = fallback ?? (key === "model" ? "model" : code.omitted);
      if (step.form === "ternary") return [key, code.ternary(test, value, other)];
      const name = this.local("chosen", other, code.variable);
      this.locals.push(code.if(test, [code.assign(name, value)]));
      return [key, name];
    });
  }

  #placed(step: Step): Member[] {
    const { code } = this;
    const record = () => code.object(this.#members(step));
    if (step.place === "base") return [this.constant("base", record())];
    if (step.place === "spread") return [this.local("extra", record())];
    if (step.place !== "helper's result") return this.#members(step);
    const early = (when: Exclude<Step["when"], "always">) => {
      const [yes, no] = this.#arms(step).map((changes) =>
        code.return(code.object(changes.filter(isMember))),
      );
      return [code.if(code.not(this.condition(when)), [no]), yes];
    };
    const { form, when } = step;
    return [
      this.helper("extra", () =>
        form === "early" && when !== "always" ? early(when) : [code.return(record())],
      ),
    ];
  }

  #writes(changes: Change[], target: string, place: Step["place"] = "assignment"): string[] {
    const { code } = this;
    return changes.map((change) => {
      if (!isMember(change)) return change(target);
      if (place === "merge") return code.merge(target, [change]);
      if (place === "copy") return code.assign(target, code.object([target, change]));
      if (place === "default") return code.setDefault(target, ...change);
      return code.assign(code.at(target, change[0]), change[1]);
    });
  }

  /** A step as statements. */
  #statements(step: Step, target: string, mayReturn = false): string[] {
    const { code } = this;
    if (step.place === "filled") {
      const body = () => this.#statements({ ...step, place: "assignment" }, "body", true);
      return [code.statement(this.helper("fill", body, target))];
    }
    if (step.place === "alias") {
      const alias = this.name("same");
      return [
        code.constant(alias, target),
        ...this.#statements({ ...step, place: "assignment" }, alias),
      ];
    }
    if (step.place === "merge" && step.form === "ternary" && !needsRequest(step))
      return [code.merge(target, this.#members(step))];
    const [yes, no] = this.#arms(step).map((changes) => this.#writes(changes, target, step.place));
    if (step.when === "always") return yes;
    const test = this.condition(step.when);
    if (step.form === "early" && mayReturn)
      return [code.if(code.not(test), [...no, code.return()]), ...yes];
    if (step.form === "loop") return [code.each("turn", "[1, 2]", [code.if(test, yes, no)])];
    if (step.form !== "else") return [code.if(test, yes, no)];
    const first = this.#writes([this.change("system")], target);
    return [code.if("budget > 32000", first, [code.if(test, yes, no)])];
  }

  #sendings(target: string, last: Member[], method: string): string[] {
    const { code, plan } = this;
    const send = (...more: Member[]) =>
      code.statement(this.send(method, [target, ...last, ...more]));
    const between = (request = target) => this.#writes([this.change(plan.between)], request);
    const copy = (...members: Member[]) =>
      code.constant("second", code.object([target, ...members]));
    const sendCopy = () => code.statement(this.send(method, ["second"]));
    return {
      once: () => this.answer(this.send(method, [target, ...last])),
      stream: () => [send()],
      sibling: () => [send()],
      wrapper: () => [
        code.statement(
          this.helper(
            "post",
            () => [code.return(this.send(method, ["body"]))],
            last.length > 0 ? code.object([target, ...last]) : target,
          ),
        ),
      ],
      twice: () => [send(), ...between(), send()],
      retry: () => [code.try([send()], [...between(), send()])],
      loop: () => [code.each("attempt", "[1, 2]", [send(), ...between()])],
      models: () => [
        code.each("candidate", code.array([this.model(), code.text(plan.model.other)]), [
          copy(["model", "candidate"]),
          sendCopy(),
        ]),
      ],
      "early return": () => [code.if("flag", [send(), code.return()]), ...between(), send()],
      copy: () => [copy(), ...between("second"), send(), sendCopy()],
    }[plan.sending]();
  }

  #ask(): string[] {
    const { code, plan } = this;
    const { thinking, holder, sending } = plan;
    const settings: Setting[] = ["thinking", ...thinking.beside];
    const steps: Step[] = [...plan.before, { ...thinking, settings }, ...plan.after];
    const isInLiteral = (step: Step) => IN_A_LITERAL.includes(step.place) && !needsRequest(step);
    const atCall = steps.filter((step) => isInLiteral(step) && step.place === "call");
    const inLiteral = steps.filter((step) => isInLiteral(step) && step.place !== "call");
    const later = steps.filter((step) => !isInLiteral(step));
    const beta = /beta/.test(JSON.stringify([steps, plan.between])) ? "beta." : "";
    const method = `${beta}messages.${sending === "stream" ? "stream" : "create"}`;

    const required = (model: string): Member[] => [
      ["model", model],
      ["max_tokens", "64000"],
      ["messages", "[]"],
    ];
    const first = () => [
      ...required(this.model()),
      ...inLiteral.flatMap((step) => this.#placed(step)),
    ];
    const last = () => atCall.flatMap((step) => this.#members(step));
    const fill = (target: string) =>
      later.flatMap((step) => [...this.#statements(step, target), ...code.remark()]);
    const declare = later.some(({ place }) => place === "copy") ? code.variable : code.constant;
    const build = () => [
      declare("params", code.object(first())),
      code.bystander("middle"),
      ...fill("params"),
    ];
    const send = (target = "params") => this.#sendings(target, last(), method);
    // Another request, which shares the first one's constants.
    const sibling = () => {
      const shared = inLiteral
        .filter(({ place }) => place === "base")
        .flatMap((step) => this.#placed(step));
      return code.statement(
        this.send(method, [...required(code.text(plan.model.other)), ...shared]),
      );
    };
    const isInline = later.length === 0 && ["once", "stream", "sibling"].includes(sending);
    const body = {
      inline: () =>
        isInline
          ? this.answer(this.send(method, [...first(), ...last()]))
          : [...build(), ...send()],
      variable: () => [...build(), ...send()],
      helper: () => [
        code.constant(
          "params",
          this.helper("build", () => [...build(), code.return("params")]),
        ),
        ...send(),
      ],
      closure: () => [...build(), code.function("go", "", this.scope(send)), code.return("go()")],
      module: () => {
        const state = this.constant("state", code.object([["max_tokens", "64000"]]));
        const members = first();
        return [code.merge(state, members), declare("params", state), ...fill("params"), ...send()];
      },
      field: () => {
        const field = `${code.self}._params`;
        const setUp = this.scope(() => [code.assign(field, code.object(first()))]);
        const sends = this.scope(() => [...fill(field), ...send(field)]);
        const methods: Method[] = [
          ["constructor", INPUTS, setUp],
          ["send", INPUTS, sends],
        ];
        const chat = this.declared("Chat", (name) => code.class(name, methods));
        return [code.return(`${code.new(chat)}(${INPUTS}).send(${INPUTS})`)];
      },
      subclass: () => {
        const method = (body: () => string[]): Method[] => [
          ["build", INPUTS, this.scope(() => [...body(), code.return("params")])],
        ];
        const extend = () => [
          code.constant("params", `${code.super}.build(${INPUTS})`),
          ...this.#writes([this.change(plan.between)], "params"),
        ];
        const builder = this.eitherClass(
          "Builder",
          () => method(build),
          () => method(extend),
        );
        return [code.constant("params", `${builder}.build(${INPUTS})`), ...send()];
      },
    }[holder]();
    return sending === "sibling" ? [sibling(), ...body] : body;
  }

  write(): Record<string, string> {
    const { code } = this;
    const body = this.scope(() => this.#ask());
    const declarations = [code.client, ...this.top, code.function("ask", INPUTS, body)];
    return { ...this.data, ...link(declarations, this.plan.layout, code) };
  }
}

function needsRequest({ settings }: Step) {
  return settings.some((setting) => NEEDS_A_REQUEST.test(setting));
}

export const writeProject = (plan: Plan, syntax: Syntax) => new Program(plan, syntax).write();
