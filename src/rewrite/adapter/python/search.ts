/** Looks through a send's package for calls that change what a framework's object will send. */

import { isNothing, traceWritten } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { dottedName, keywordArguments } from "../../../analysis/idioms.js";
import { moduleOf, programOf } from "../../../analysis/names/program.js";
import type { Call, Node } from "../../../languages/core/forms.js";
import { walk } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";

/** A file that holds the name cannot be read. The message is a clause. */
export class Unsearched extends Error {}

/** The object may travel anywhere, so every call of the name counts, in each file that matches. */
export function callsInPackage({ node }: Send, name: string, inFiles?: RegExp): Call[] {
  const near = moduleOf(node);
  const program = programOf(node);
  const { project } = program;
  const others = program.mentioning(`${name}(`, near, inFiles, Infinity);
  if (!others) throw new Unsearched(`a file that calls ${name} could not be read`);
  const calls: Call[] = [];
  for (const module of [near, ...others]) {
    if (project.packageOf(module.path) !== project.packageOf(near.path)) continue;
    walk(module.body, (one) => {
      const isNamed = one.kind === "call" && `.${dottedName(one.callee)}`.endsWith(`.${name}`);
      if (isNamed) calls.push(one);
    });
  }
  return calls;
}

/** The values that a call is given under these keywords. */
export function givenTo(keys: string[], { unknownToo = false } = {}): (call: Call) => Node[] {
  return (call) => {
    const keywords = keywordArguments(call);
    return keys
      .flatMap((key) => (keywords ? traceWritten(keywords, [key], NOWHERE) : []))
      .filter((source) => !isNothing(source) && (unknownToo || source.state === "value"))
      .map(({ node }) => node)
      .filter((node) => node.kind !== "list" || node.items.length > 0);
  };
}
