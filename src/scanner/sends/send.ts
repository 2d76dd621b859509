import type { Context } from "../../analysis/context.js";
import type { Dialect } from "../../dialects/dialect.js";
import type { Call, Expression, FunctionForm } from "../../languages/core/forms.js";

/** A place where a request leaves the project's code. */
export interface Send {
  /**
   * What names the way out. For a client, its method or constructor where the project reaches for
   * it (`client.messages.create`), also when that is stored or handed on. For raw HTTP, the body.
   */
  node: Expression;
  /** The call that makes it: of the method, of `retry(method, request)`, or of the HTTP client. */
  call?: Call;
  /** The request: an argument, or the keyword arguments. Absent when no call is in view. */
  root?: Expression;
  /** With no request in view, the keys that `partial` gives it. */
  defaults?: Expression;
  /** The model, where it travels apart from the request: an argument, or a part of the URL. */
  model?: Expression;
  /** The calls through which the method gets to `call`. */
  context?: Context;
  /** The calls through which a serialised body gets to `call`, which other bodies may reach too. */
  through?: ReadonlyMap<FunctionForm, Call>;
  /** The ways in which its library takes a setting, the usual one first. */
  dialects: [Dialect, ...Dialect[]];
  /** It goes through the project's adapter. */
  adapted: boolean;
}
