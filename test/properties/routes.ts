/** The ways in which a generated request gets to the API, and its reply is read. */

import type { Member, Method } from "./syntax.js";
import { Values } from "./values.js";

export const API = "https://api.anthropic.com";

export class Routes extends Values {
  /** Declares a function of a request, and gives its call. */
  #through(stem: string, members: Member[], write: () => string[]) {
    const { code } = this;
    const name = this.declared(stem, (own) => code.function(own, "body", write()));
    return `${name}(${code.value(members)})`;
  }

  #service(method: string): Method[] {
    const { code } = this;
    const api = `${code.self}.api`;
    return [
      ["constructor", "api", [code.assign(api, "api")]],
      ["send", "body", [code.return(code.call(`${api}.${method}`, ["body"]))]],
    ];
  }

  #injected(service: string, members: Member[]) {
    const { code } = this;
    const write = (name: string) =>
      code.function(name, "llm, body", [code.return("llm.send(body)")]);
    return `${this.declared("run", write)}(${service}, ${code.value(members)})`;
  }

  send(method: string, members: Member[]): string {
    const { code, plan } = this;
    const { text } = code;
    const direct = (...request: Member[]) => code.call(`client.${method}`, request);
    const onward = (request = "body") => code.return(direct(request));
    const other: Member = ["model", text(plan.model.other)];
    const routes: Record<typeof plan.route, () => string> = {
      direct: () => direct(...members),
      alias: () => {
        const [, resource, verb] = /^(.*)\.(\w+)$/.exec(method)!;
        return code.call(`${this.constant("resource", `client.${resource}`)}.${verb}`, members);
      },
      wrapper: () => this.#through("send", members, () => [onward()]),
      keywords: () => {
        const body = [code.return(direct(["model", "model"], "rest"))];
        const write = (name: string) => code.function(name, code.keywords("model", "rest"), body);
        return code.call(this.declared("send", write), members);
      },
      retrier: () => {
        const { parameters, call } = code.handedOn;
        const body = [code.try([code.return(call)], [code.return(call)])];
        const retrier = this.declared("retry", (name) => code.function(name, parameters, body));
        return code.handOn(retrier, `client.${method}`, members);
      },
      service: () => {
        const llm = this.declared("Llm", (name) => code.class(name, this.#service(method)));
        return this.#injected(this.constant("service", `${code.new(llm)}(client)`), members);
      },
      overridden: () => {
        const resend = code.return(`${code.super}.send(${code.object(["body", other])})`);
        const overrides = (): Method[] => [["send", "body", [resend]]];
        const llm = this.eitherClass("Llm", () => this.#service(method), overrides, "client");
        return this.#injected(llm, members);
      },
      fallback: () =>
        this.#through("send", members, () => [
          code.try([onward()], [code.return(code.call(`client.${method}`, [this.#copy(other)]))]),
        ]),
      http: () => code.post(text(`${API}/v1/messages`), code.value(members)),
      "http layer": () => {
        const post = code.return(code.post("url", "body"));
        const layer = this.declared("http", (name) => code.function(name, "url, body", [post]));
        const reading = code.object([["temperature", "21"]]);
        return this.#through("send", members, () => [
          code.statement(`${layer}(${text("https://example.com/readings")}, ${reading})`),
          code.return(`${layer}(${text(`${API}/v1/messages`)}, body)`),
        ]);
      },
      clone: () => this.#through("send", members, () => [onward(code.clone("body"))]),
      defaults: () =>
        this.#through("send", members, () => [
          code.eachEntry(this.constant("defaults", code.object([["temperature", "1"]])), [
            code.if(code.not(code.hasKey("body", "key")), [code.assign("body[key]", "value")]),
          ]),
          onward(),
        ]),
      "budget reader": () =>
        this.#through("send", members, () => {
          const budget = code.or(code.get(code.at("body", "thinking"), "budget_tokens"), "0");
          const limit = code.assign(code.at("body", "max_tokens"), `50000 + (${budget})`);
          return [code.if(code.get("body", "thinking"), [limit]), onward()];
        }),
      sieve: () =>
        this.#through("send", members, () => {
          const keys = ["model", "max_tokens", "messages", "thinking", "temperature"].map(text);
          const isKnown = code.isListed("key", this.constant("keys", code.array(keys)));
          return [
            code.constant("kept", "{}"),
            code.eachEntry("body", [code.if(isKnown, [code.assign("kept[key]", "value")])]),
            onward("kept"),
          ];
        }),
      hooks: () =>
        this.#through("send", members, () => {
          const reroute = code.if(code.get("body", "thinking"), [
            code.assign(code.at("body", "model"), other[1]),
          ]);
          const hook = this.declared("reroute", (name) => code.function(name, "body", [reroute]));
          const hooks = this.constant("hooks", code.array([hook]));
          return [code.each("hook", hooks, [code.statement("hook(body)")]), onward()];
        }),
      queue: () =>
        this.#through("send", members, () => {
          const queue = this.constant("queue", "[]");
          return [code.append(queue, "body"), onward(`${queue}.pop()`)];
        }),
    };
    return routes[plan.route]();
  }

  #copy(member: Member) {
    return this.code.object(["body", member]);
  }

  /** Sends, and returns the text of the reply. */
  answer(send: string): string[] {
    const { code, plan } = this;
    if (!plan.reply) return [code.statement(send)];
    const at = plan.route.startsWith("http") ? code.at : (from, key) => `${from}.${key}`;
    const blocks = at("reply", "content");
    const block = (index: number) => code.item(blocks, index);
    const text = (index: number) => at(block(index), "text");
    const isText = code.equals(at(block(0), "type"), code.text("text"));
    const mull = (thought: string) => code.statement(code.contains(at(thought, "thinking"), "hm"));
    const joined = (items: string) => [
      code.variable("answer", code.text("")),
      code.each("part", items, [code.assign("answer", `answer + ${at("part", "text")}`)]),
      code.return("answer"),
    ];
    const textOf = (name: string) => code.function(name, "reply", [code.return(text(1))]);
    const reading = {
      first: () => [code.return(text(0))],
      second: () => [code.return(text(1))],
      last: () => [code.return(text(-1))],
      tested: () => [code.return(code.ternary(isText, text(0), code.text("")))],
      helper: () => [code.return(`${this.declared("text_of", textOf)}(reply)`)],
      thought: () => [mull(block(0)), code.return(text(1))],
      pair: () => [
        code.pair("thought", "answer", blocks),
        mull("thought"),
        code.return(at("answer", "text")),
      ],
      rest: () => joined(code.afterFirst(blocks)),
      each: () => joined(blocks),
      chosen: () => [
        code.constant("place", code.ternary("think", "1", "0")),
        code.return(at(`${blocks}[place]`, "text")),
      ],
    }[plan.reply]();
    return [code.constant("reply", send), ...reading];
  }
}
