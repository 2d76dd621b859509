/** Looks through a send's package for calls that change what a framework's object will send. */

import { isNothing, traceWritten } from "../../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../../analysis/context.js";
import { dottedName, keywordArguments } from "../../../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../../../analysis/names/bindings.js";
import { moduleOf, programOf } from "../../../../analysis/names/program.js";
import type { Call, Node } from "../../../../languages/core/forms.js";
import { keyOf, walk } from "../../../../languages/core/tree.js";
import type { Send } from "../../../../scanner/sends/send.js";

/** A file that holds the name cannot be read. The message is a clause. */
export class Unsearched extends Error {}

/** The object may travel anywhere, so all of each file counts that has the word and the pattern. */
function nodesInPackage({ node }: Send, word: string, inFiles?: RegExp): Node[] {
  const near = moduleOf(node);
  const program = programOf(node);
  const { project } = program;
  const others = program.mentioning(word, near, inFiles, Infinity);
  if (!others) throw new Unsearched(`a file that has "${word}" could not be read`);
  const nodes: Node[] = [];
  for (const module of [near, ...others]) {
    if (project.packageOf(module.path) !== project.packageOf(near.path)) continue;
    walk(module.body, (one) => nodes.push(one));
  }
  return nodes;
}

export function callsInPackage(send: Send, name: string, inFiles?: RegExp): Call[] {
  return nodesInPackage(send, `${name}(`, inFiles)
    .filter((node) => node.kind === "call")
    .filter(({ callee }) => `.${dottedName(callee)}`.endsWith(`.${name}`));
}

/** The assignments to this attribute of an object that a function was handed. */
export function writesToArguments(send: Send, name: string, inFiles: RegExp): Node[] {
  return nodesInPackage(send, `.${name} =`, inFiles).filter(
    (node) =>
      node.kind === "access" &&
      node.notation === "dot" &&
      keyOf(node) === name &&
      !!assignmentTo(node) &&
      node.object.kind === "name" &&
      bindingOf(node.object)?.definitions[0]?.parent?.kind === "parameter",
  );
}

/** The values that a call is given under these keywords. */
export function givenTo(keys: string[]): (call: Call) => Node[] {
  return (call) => {
    const keywords = keywordArguments(call);
    return keys
      .flatMap((key) => (keywords ? traceWritten(keywords, [key], NOWHERE) : []))
      .filter((source) => !isNothing(source) && source.state === "value")
      .map(({ node }) => node)
      .filter((node) => node.kind !== "list" || node.items.length > 0);
  };
}
