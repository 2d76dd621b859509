import type { Code, Edit, Needed } from "../languages/core/edits.js";
import type { Constant, Expression } from "../languages/core/forms.js";
import type { LanguageName, Module } from "../languages/core/language.js";
import type { Model } from "../models/catalogue.js";
import type { Effort } from "../models/effort.js";
import type { Library } from "../project/pins/index.js";
import type { ReasonCode } from "../reasons.js";

/**
 * Keys from a request to one of its parts. They match whatever their case and underscores, and are
 * written as they stand here. Serialising (`JSON.stringify`) is not a step.
 */
export type Path = readonly string[];

/** The part of the run-time adapter that knows a kind of request. */
export type AdapterPart =
  /** An official SDK, the cloud clients included. */
  | "sdk"
  /** A Messages body, on its way to a serialiser or an HTTP client. */
  | "body"
  | ("converse" | "invoke-model")
  | ("ai-sdk" | "langchain" | "litellm" | "strands" | "pydantic-ai");

/** How one client library spells a request. It names keys and makes no decision. */
export interface Dialect {
  /** As reports name it. */
  name: string;
  /** Every language, if absent. */
  languages?: LanguageName[];
  /** Matches the dotted name of a function or constructor that sends this request. */
  receivers?: RegExp;
  /** Matches the last name of a method that is a receiver wherever it is given one of `types`. */
  methods?: RegExp;
  /** Matches the call that names the model, at the start of the chain that a receiver is in. */
  chainedOn?: RegExp;
  /** The same, where that model is only the default. */
  defaultsFrom?: RegExp;
  /** Tells its receivers from another library's of the same dotted name. */
  isCalledAs?: (receiver: Expression) => boolean;
  /** Matches the name of the library's own type for it. */
  types?: RegExp;
  /** Its position among a receiver's arguments, unless it is their keywords. By default, the first. */
  requestArgument?: number;
  /** The name of that argument, where keywords are other arguments and never the request's keys. */
  requestName?: string;
  /** The receiver must also be imported from a module that matches, since its name is common. */
  importedFrom?: RegExp;
  /** A record of this shape is a request of this dialect, whoever receives it. */
  standalone?: boolean;
  /** Such a record is in a file that the library itself reads. */
  knownReader?: boolean;
  /** Keys that show a record to be such a request even when its model is out of reach. */
  marks?: Path[];
  /** The library itself sends adaptive thinking to a model that rejects a budget. */
  convertsBudget?: boolean;
  /** The service drops a budget that the model would reject, and says nothing. */
  dropsBudget?: boolean;
  /** Once built, only the library sends it. Code that matches this can still change what it sends. */
  overriddenBy?: RegExp;
  /** Matches a file that gives the client a cloud, which its own name would not show. */
  cloud?: RegExp;
  /** It is another vendor's, whatever the model is called. */
  foreign?: boolean;

  /** `*` stands for any key. */
  thinking: Path;
  /** The name of the budget's key inside the thinking setting, spelt exactly. */
  budgetKeys: string[];
  /** The budget of a manual setting that gives none, where the library allows that. */
  defaultBudget?: number;
  /** The first that is present holds the model. */
  model: Path[];
  /** The receiver's positional argument that holds the model, if no key does. */
  modelArgument?: number;
  /** The model may be an object made from the id, which holds the id under this key. */
  modelObjectKey?: string;
  effort: Path;
  /** Other places where an effort, or the record that holds it, may already be set. */
  otherEfforts?: Path[];
  limit?: Path[];
  /** The library adds the budget to the limit that it sends. */
  addsBudgetToLimit?: boolean;
  /** Whether this version of the library ignores a budget for the model, and so adds none. */
  ignoresBudget?: (model: Model, isAtLeast: (version: string) => boolean) => boolean;
  /** What the library adds the budget to when the request sets no limit. */
  limitWhenUnset?: number;
  sampling: { temperature: Path[]; top_p: Path[]; top_k: Path[] };
  /** Where the client's constructor takes keys for all its requests. */
  clientDefaults?: Path;
  /** Those that the library drops beside thinking, and else only for the models that its release knows. */
  samplingUnlessKnown?: { keys: Dialect["sampling"]; knownSince: [ids: RegExp, Library][] };
  /** Older releases send a sampling value of their own where the request has none. */
  samplesByDefault?: { key: string; before: Library };
  /** Lists, or comma-separated strings, of beta names. */
  betas: Path[];
  toolChoice?: Path;
  /** One that the library relaxes, and only for the models that its release knows. */
  toolChoiceUnlessKnown?: Path;
  /** The receiver forces a tool by itself, unless its call or its model's constructor matches this. */
  forcesToolUnless?: RegExp;
  /** The ids for which its newest release lets the model choose, in place of a forced tool. */
  freesToolChoiceFor?: RegExp;
  /** A call whose text matches asks for a schema, for which older releases force a tool. */
  forcesToolForSchema?: { asked: RegExp; before: [ids: RegExp, Library][] };
  messages?: Path;
  /** Matches the constant or the constructor of a typed SDK that makes a message the assistant's. */
  assistant?: RegExp;
  /** The builder's method that adds the assistant's message, where there is no list of messages. */
  addsAssistant?: string;
  tools?: Path;

  /** Absent where no adapter knows the library. */
  adapter?: AdapterPart;
  /** The value that leaves a keyword argument out of the request. */
  omitted?: (module: Module) => Code | undefined;
  /** The versions of the library that an edit needs. */
  library?: Library;
  /** From this version on, the library refuses sampling values on every model. */
  refusesSamplingSince?: string;
  typed?: TypedSpelling | OptionSpelling;
  /** Why its adaptive spelling is not confirmed. Such a site is reported and never edited. */
  unconfirmed?: string;
  /** The ids for which its other keys are known to get to Claude, and so are judged all the same. */
  passesOn?: RegExp;
  /** Older releases turn the library's own effort into a budget. It is under a key, or anywhere in the code. */
  effortAsBudget?: { name: string; at: Path | RegExp; library: Library; alsoWith?: RegExp };
  /** The same for only some requests of this shape. */
  doubts?: Doubt[];
}

/** A sign that a request would not take the dialect's adaptive spelling. */
export interface Doubt {
  /** Where the request names the other models that it may go to. */
  modelsAt?: Path[];
  code: ReasonCode;
  reason: string;
  /** The request goes to another API than Claude's own. */
  elsewhere?: boolean;
  applies(request: RequestInView): boolean;
}

/** What can be seen of a request. */
export interface RequestInView {
  /** A call or a type of the dialect's library receives it. */
  confirmed: boolean;
  /** The ids that its model is written as, before any alias or assumption. */
  modelIds: string[];
  isModelOpen: boolean;
  /** The known parts of the URLs that it is sent to. */
  urls: string[];
  /** The last key of the path as the request spells it, if the request sets it. */
  keyAt(path: Path): string | undefined;
  /** The values that it is known to have there. */
  valuesAt(path: Path): Constant[];
}

export type ThinkingType = "enabled" | "adaptive" | "disabled" | "between_tools";

/** A thinking setting that a typed SDK's constructor builds. */
export interface TypedSetting {
  type: ThinkingType;
  /** The whole constructor, which an adaptive one replaces. */
  node: Expression;
  budget?: Expression;
  display?: Expression;
  /** It sets something else, which a replacement would lose. */
  hasOtherKeys?: boolean;
  /** The key that it is written under, when that is not the dialect's: `enabledThinking`. */
  key?: string;
}

/** The constructors of an SDK that does not take plain records. */
export interface TypedSpelling {
  /** Recognises a constructor. It is asked about outer expressions first. */
  read(node: Expression): TypedSetting | undefined;
  /** Matches a file of the project's that declares a type which would hide one that an edit names. */
  hiddenBy?: RegExp;
  /** The constructor to put in place of `setting.node`. */
  adaptive(setting: TypedSetting, display: string | undefined, module: Module): Code;
  /** The value of the effort's key. */
  effort(level: Effort, setting: TypedSetting, module: Module): Code;
  /** The value of the key above the effort's, when the request has none yet. */
  effortHolder(level: Effort, setting: TypedSetting, module: Module): Code;
  /** An id as a value of the SDK's own type, in place of the constant `qualifier.NAME`. */
  modelNamed?(id: string, qualifier: Expression): Code;
  /** The adaptive twin of a declared type that holds only manual settings. */
  retype?(name: string, module: Module): { name: string; needs?: Needed[] } | undefined;
}

/** A library that takes the budget as an option of its own, which no adapter or branch can change. */
export interface OptionSpelling {
  /** Recognises the option's value. */
  read(node: Expression, module: Module): TypedSetting | undefined;
  effort?(level: Effort): Code;
  /** All the edits that make it adaptive, where the library has a way. No effort if one is set. */
  rewrite?(setting: TypedSetting, effort: Code | undefined, display: string | undefined): Edit[];
  /** A sentence on what to write by hand. */
  advice: string;
}

export const isOption = (spelling: Dialect["typed"]): spelling is OptionSpelling =>
  !!spelling && "advice" in spelling;
