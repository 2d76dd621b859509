/** Which platform an id belongs to, and how that platform spells another model. */

import { isSdkConstant, parseId } from "./id.js";
import { apiIds, type Model } from "./model.js";

/** A refusal says why, as a clause that can follow "because". */
export type Respelt = { id: string } | { refused: string };

/** What belongs to the old model: its date, Bedrock's revision, Vertex's version, `-latest`. */
const RELEASE = /^(?:-v\d(?=@))?(?:[-@]\d{8}|@default|[-@]latest)?(?:-v\d(?::\d)?)?/i;
/** The Agent SDK's long context, which means the same on every model. */
const KEPT_SUFFIX = /^(?:\[1m\])?$/i;
const VARIANT = /^(?:-fast|-batch|:thinking|:beta|:\d+k)?(?:\[1m\])?$/i;

const BEDROCK = /^(|.*[/:])([a-z-]+\.)?anthropic\.$/i;
const VERTEX = /(?:vertex(?:_?ai)?(?:_beta)?[/:]|publishers\/anthropic\/models\/)$/i;
const GATEWAY = /(?:openrouter|vercel_ai_gateway|vercel)[/:]anthropic\/$|^~anthropic\/$/i;
const API = /^(?:anthropic[/:]|azure_ai\/)?$/i;

/** Nothing follows the model's name but what some platform puts there. */
export function hasKnownSuffix(id: string): boolean {
  return VARIANT.test(parseId(id)?.suffix.replace(RELEASE, "") ?? "");
}

/** The id is spelt as Anthropic's own API takes it, alone or behind a library's route to that API. */
export function isApiId(id: string): boolean {
  const parsed = parseId(id);
  if (!parsed || !/^(?:anthropic[/:])?$/i.test(parsed.prefix)) return false;
  if (/@|-v\d|:/.test(parsed.suffix) || /\d\.\d/.test(parsed.name)) return false;
  // `anthropic/claude-sonnet-4` is a gateway's: the API has no such id before Claude 5.
  const bareMajor = parsed.suffix === "" && !/\d-\d/.test(parsed.name);
  return !(parsed.prefix.endsWith("/") && bareMajor && (parsed.version ?? Infinity) < 500);
}

export function isBedrockId(id: string): boolean {
  const prefix = parseId(id)?.prefix ?? id;
  return BEDROCK.test(prefix) || /bedrock/i.test(prefix);
}

export function respell(old: string, model: Model): Respelt {
  const unknown = (platform: string) => ({
    refused: `the id of ${model.id} ${platform} is not known`,
  });
  const parsed = parseId(old);
  if (!parsed) return unknown(`in place of ${old}`);
  const constant = isSdkConstant(old);
  const suffix = constant ? "" : parsed.suffix.replace(RELEASE, "");
  if (!KEPT_SUFFIX.test(suffix)) return unknown(`with the suffix ${suffix}`);
  const prefix = constant ? "" : parsed.prefix;
  const spelt = (name: string) => ({ id: prefix + name + suffix });

  const bedrock = BEDROCK.exec(prefix);
  if (bedrock || (constant && isBedrockId(old))) {
    const [, route = "", region = ""] = bedrock ?? [];
    if (/(?:custom|provisioned)-model/.test(route)) return unknown("as a custom model");
    const offered = bedrockSpellings(model, region);
    // An id with a release is InvokeModel's or Converse's, where newer models need a profile.
    const needsProfile = region === "" && parsed.suffix !== suffix;
    const usable = offered.filter((id) => !needsProfile || !id.startsWith("anthropic."));
    const id = usable.find((one) => one.startsWith(`${region}anthropic.`));
    if (id) return { id: route + id + suffix };
    if (usable.length === 0) return unknown("on Bedrock");
    // Another profile would send the requests elsewhere, so that is the user's choice.
    const profiles = usable.map((one) => one.split("anthropic.")[0]).filter(Boolean);
    return {
      refused: `Bedrock serves ${model.id} only through a profile (${profiles.join(", ")}), and the choice is yours: give both ids, as in ${old}=${route}${usable[0]}`,
    };
  }
  if (VERTEX.test(parsed.prefix) || (prefix === "" && parsed.suffix.includes("@"))) {
    return model.vertexId === null ? unknown("on Vertex AI") : spelt(model.vertexId);
  }

  const apiId = apiIds(model)[0] ?? model.id;
  const dotted = model.id.replace(/(?<=\d)-0$/, "").replace(/(?<=\d)-(?=\d)/, ".");
  if (constant) return spelt(apiId);
  if (GATEWAY.test(prefix)) return spelt(dotted);
  if (!API.test(prefix)) return unknown(`after ${prefix}`);
  if (parsed.name.includes(".")) return spelt(dotted);

  // `anthropic/` is both LiteLLM's route to the API and the gateways' vendor name, and only the
  // mark before a minor version, or a date, tells them apart.
  const eitherWay = prefix.endsWith("/") && !/\d-\d/.test(parsed.name) && parsed.suffix === suffix;
  if (!eitherWay || !/^anthropic/i.test(prefix) || dotted === apiId) return spelt(apiId);
  // The API has no undated id without a minor version before Claude 5.
  if ((parsed.version ?? Infinity) < 500) return spelt(dotted);
  return { refused: `${old} may be LiteLLM's or a gateway's, and they spell ${model.id} apart` };
}

/** The profiles first. Where the config gives an id and no profiles, it is served in `region`. */
function bedrockSpellings({ bedrockIds, bedrockProfiles }: Model, region: string): string[] {
  const base = bedrockIds[0]?.replace(/^[a-z-]+\.(?=anthropic\.)/, "");
  if (base === undefined) return [];
  const anywhere = bedrockIds.includes(base) ? [region] : [];
  const regions = bedrockProfiles?.map((profile) => `${profile}.`) ?? anywhere;
  return [...new Set([...regions.map((prefix) => prefix + base), ...bedrockIds])];
}
