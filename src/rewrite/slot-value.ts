/** What else a slot's value may be, and how to tell the manual setting from it at run time. */

import type { Code } from "../languages/core/edits.js";
import type { Entry, Expression, Node } from "../languages/core/forms.js";
import { enclosing, keyOf, literalValue, unwrap } from "../languages/core/tree.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { calleeOf } from "../analysis/names/calls.js";
import {
  type Condition,
  ancestry,
  areExclusive,
  conditionsOf,
  statementOf,
} from "../analysis/control.js";
import { isPure } from "../analysis/purity.js";
import { entryOf } from "../scanner/sites/settings.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { type Source, isNothing, trace } from "../analysis/backward/trace.js";
import { type Shape, descend, shapesOf } from "../analysis/names/types.js";
import { Declined, attempt } from "./assessment.js";
import { type Attachment, type Draft, isInline } from "./attachment.js";
import { type AccessCode, access, allOf, anyOf, equals, source, value } from "../edits/code.js";
import { express, expressConditions } from "./express.js";
import { follows, hoist } from "./new-variables.js";
import { isLoopOrTry } from "./nodes.js";
import { isTypeChecked, recordNotation } from "./traits.js";

export const VARYING_TYPE =
  'its type is only known at run time; write the "enabled" case on its own and run again';

const isFalsy = (one: Source): boolean =>
  isNothing(one) || (one.node.kind === "literal" && !one.node.value);

export class SlotValue {
  /** Where the value may come from besides the sites. */
  readonly #others: Source[];
  #hoisted?: Code;

  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
  ) {
    const { slot, sites, context } = attachment;
    const own = new Set<Node>(sites.map(({ setting }) => unwrap(setting.node)));
    const sources = own.has(unwrap(slot.value)) ? [] : trace(slot.value, [], context);
    this.#others = sources.filter(({ node }) => !own.has(node));
  }

  get isAlwaysManual(): boolean {
    return !this.#others.length;
  }

  /** The conditions under which the slot is given a site's setting. */
  conditionsFor({ setting }: ScannedSite): Condition[] {
    const outer = new Set(conditionsOf(this.attachment.slot));
    return conditionsOf(setting.node).filter((condition) => !outer.has(condition));
  }

  /** A test that the slot holds one of the sites' settings, which by then is of this type. */
  holdsSite(place: Node, type: "enabled" | "adaptive", narrows = false): Code | undefined {
    const varying = this.attachment.sites.find(({ setting }) => setting.type === "varying");
    if (!varying) return this.#holdsSite(place, type, narrows);
    const plain = isInline(this.attachment) && this.attachment.sites.length === 1 && !narrows;
    return plain
      ? allOf([this.#holdsSite(place, type, false), this.#isEnabled(varying, place)])
      : this.#holdsSite(place, type, true);
  }

  /** For a setting whose type is worked out at run time. */
  #isEnabled({ setting }: ScannedSite, place: Node): Code | undefined {
    const { context } = this.attachment;
    const type = unwrap((entryOf(setting.record, "type") as Entry).value);
    const arms =
      type.kind === "conditional" ? [type.whenTrue, type.whenFalse].map(literalValue) : [];
    if (type.kind === "conditional" && arms.every((arm) => typeof arm === "string")) {
      return expressConditions([{ test: type.test, holds: arms[0] === "enabled" }], place, context);
    }
    const code = express({ node: type, context }, place);
    if (!code) throw new Declined(VARYING_TYPE);
    return equals(code, value("enabled"));
  }

  #holdsSite(place: Node, type: "enabled" | "adaptive", narrows: boolean): Code | undefined {
    const { sites, context } = this.attachment;
    if (this.isAlwaysManual && !narrows) return undefined;
    if (isInline(this.attachment) && !narrows) {
      const tests = sites.map((site) =>
        expressConditions(this.conditionsFor(site), place, context),
      );
      return anyOf(tests);
    }
    const returned = narrows ? undefined : attempt(() => this.#returnsSite(place));
    if (returned) return returned;
    const present = this.#others.filter((other) => !isFalsy(other));
    // What other code puts in a public field is a thinking setting too, or the request would fail.
    const isSetting = ({ state, node }: Source): boolean =>
      state === "value"
        ? node.kind === "record" && (!node.members.length || !!entryOf(node, "type"))
        : narrows && !!bindingOf(node)?.field;
    if (!present.every(isSetting)) {
      throw new Declined(
        "the same variable may hold a thinking setting from elsewhere, so effort cannot be tied to this one",
      );
    }
    const reference = this.#reference(place);
    const mayBeEmpty =
      this.#others.length > present.length ||
      present.some(({ node }) => node.kind === "record" && !node.members.length);
    const hasTwins = present.some(({ node }) => node.kind === "record" && node.members.length);
    if (!hasTwins && !narrows) return reference;
    const kind = this.#key("type", place);
    const optional = mayBeEmpty || this.#mayBeUndeclared();
    const chains = optional && kind.notation === "dot";
    const test = equals(chains ? { ...kind, optional } : kind, value(type));
    return allOf([optional && !chains ? reference : undefined, test]);
  }

  /** For a helper's result: the helper's own test, in terms of the arguments that it is given. */
  #returnsSite(place: Node): Code | undefined {
    const { slot, sites, uses } = this.attachment;
    const [{ setting }] = sites;
    const call = unwrap(slot.value);
    const direct =
      call.kind === "call" &&
      calleeOf(call) === enclosing(setting.node, "function") &&
      statementOf(setting.node).kind === "return";
    const exact = this.#others.every(
      ({ node }) => node.kind === "function" || areExclusive(node, setting.node),
    );
    const looped = ancestry(setting.node).some(isLoopOrTry);
    if (sites.length > 1 || !direct || !exact || looped) return undefined;
    return expressConditions(conditionsOf(setting.node), place, uses[0].request.context);
  }

  /** The budget, read from the value at run time. */
  budget(place: Node): Code {
    const [{ setting }] = this.attachment.sites;
    const key = keyOf(entryOf(setting.record, "budget_tokens") ?? { key: setting.node });
    if (key === undefined)
      throw new Declined("its budget cannot be read where the request is made");
    return this.#key(key, place);
  }

  #declared(): Shape[] {
    const types = this.attachment.uses
      .flatMap(({ request }) => request.route.types)
      .filter(({ path }) => !path.length);
    return types.flatMap(({ type }) => shapesOf(type));
  }

  #mayBeUndeclared(): boolean {
    return (
      isTypeChecked(this.attachment.slot) && this.#declared().some(({ kind }) => kind === "literal")
    );
  }

  #key(key: string, place: Node): AccessCode {
    const code = access(this.#reference(place), key, recordNotation(place));
    const shapes = descend(this.#declared(), [key]);
    const vague =
      isTypeChecked(place) && key !== "type" && shapes.some(({ kind }) => kind === "open");
    return vague ? { ...code, assumed: "number" } : code;
  }

  /** The value, in a form that can be evaluated again at the place. */
  #reference(place: Node): Code {
    const { slot, context } = this.attachment;
    const isPath = (node: Expression): boolean =>
      node.kind === "name" ||
      node.kind === "self" ||
      (node.kind === "access" && keyOf(node) !== undefined && isPath(node.object));
    const bare = unwrap(slot.value);
    if (isPath(bare) && isPure(slot.value)) {
      const code = place === slot ? source(bare) : express({ node: bare, context }, place);
      if (code) return code;
    } else if (follows(place, slot)) {
      return (this.#hoisted ??= hoist(
        slot.value,
        ["thinking", "thinkingConfig", "thinkingSetting"],
        this.draft,
      ));
    }
    throw new Declined(
      "whether thinking is on cannot be told at the place where the request must change",
    );
  }
}
