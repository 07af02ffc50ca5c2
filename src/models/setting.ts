import { InputError } from "../base/errors.ts";
import { listOf, nearestName } from "../base/words.ts";
import { own } from "../deal/terms.ts";

export type Protocol = "openai" | "anthropic" | "google" | "compatible";

/** Where a model is, and how to be let in. It holds the key, so only `name` may be printed. */
export interface Endpoint {
  readonly name: string;
  readonly protocol: Protocol;
  readonly model: string;
  readonly baseUrl: string;
  readonly query: Readonly<Record<string, string>>;
  readonly key: string | undefined;
  readonly keyVariable: string;
}

interface Provider {
  readonly protocol: Protocol;
  readonly address: string;
  readonly addressVariable: string;
  readonly keyVariables: readonly [string, ...string[]];
}

/** An address that the user types gets only this key, so a provider's key can never be sent to a stranger. */
const OWN_KEY = "DEALWRIGHT_MODEL_KEY";

const PROVIDERS: Readonly<Record<string, Provider>> = {
  openai: {
    protocol: "openai",
    address: "https://api.openai.com/v1",
    addressVariable: "OPENAI_BASE_URL",
    keyVariables: ["OPENAI_API_KEY"],
  },
  anthropic: {
    protocol: "anthropic",
    address: "https://api.anthropic.com/v1",
    addressVariable: "ANTHROPIC_BASE_URL",
    keyVariables: ["ANTHROPIC_API_KEY"],
  },
  google: {
    protocol: "google",
    address: "https://generativelanguage.googleapis.com/v1beta",
    addressVariable: "GOOGLE_GEMINI_BASE_URL",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  },
  ollama: {
    protocol: "compatible",
    address: "http://127.0.0.1:11434/v1",
    addressVariable: "OLLAMA_BASE_URL",
    keyVariables: [OWN_KEY],
  },
};

const FORMS = `${listOf(
  Object.keys(PROVIDERS).map((provider) => `${provider}:NAME`),
  "or",
)}, or an OpenAI-compatible address such as http://127.0.0.1:8080/v1#NAME`;

/** Reads the one setting that chooses a model. Its errors never repeat the setting, in case a key was pasted there. */
export function endpointOf(setting: string, env: NodeJS.ProcessEnv): Endpoint {
  const text = setting.trim();
  if (/^https?:\/\//i.test(text)) return compatibleEndpoint(text, env);
  const [, prefix = "", model = ""] = /^([\w-]+):\s*(\S*)$/.exec(text) ?? [];
  const provider = own(PROVIDERS, prefix.toLowerCase());
  if (!provider) {
    const meant = prefix && nearestName(prefix, Object.keys(PROVIDERS));
    throw badSetting(`The model setting names no provider that is known${meant ? ` (did you mean ${meant}?)` : ""}.`);
  }
  if (!model) throw badSetting(`The model setting names no model after "${prefix}:".`);

  const [keyVariable] = provider.keyVariables;
  const key = keyFrom(env, provider.keyVariables);
  if (key === undefined && provider.protocol !== "compatible") {
    throw new InputError("model_key_missing", `${prefix}:${model} needs a key. Set ${keyVariable}.`);
  }
  const url = parseAddress(env[provider.addressVariable] || provider.address);
  const location = locationOf(url, new URL(provider.address).pathname);
  return {
    name: `${prefix.toLowerCase()}:${model}`,
    protocol: provider.protocol,
    model,
    ...location,
    key,
    keyVariable,
  };
}

function compatibleEndpoint(text: string, env: NodeJS.ProcessEnv): Endpoint {
  const [address = "", ...rest] = text.split("#");
  const model = rest.join("#");
  const location = locationOf(parseAddress(address), "/v1");
  return {
    name: model ? `${model} at ${new URL(location.baseUrl).host}` : location.baseUrl,
    protocol: "compatible",
    // A server with one model, as llama.cpp's usually is, takes any name.
    model: model || "default",
    ...location,
    key: keyFrom(env, [OWN_KEY]),
    keyVariable: OWN_KEY,
  };
}

function parseAddress(address: string): URL {
  if (!URL.canParse(address)) throw badSetting("The model's address is not a valid URL.");
  const url = new URL(address);
  if (url.username || url.password) {
    throw new InputError("bad_model_setting", `The model's address holds a password. Put the key in ${OWN_KEY}.`);
  }
  return url;
}

/** People paste an address with its last steps, or without its version. Both are mended. */
function locationOf(url: URL, defaultPath: string): Pick<Endpoint, "baseUrl" | "query"> {
  const path = url.pathname.replace(/\/$/, "").replace(/\/chat\/completions$/, "");
  return { baseUrl: url.origin + (path || defaultPath), query: Object.fromEntries(url.searchParams) };
}

function keyFrom(env: NodeJS.ProcessEnv, variables: readonly string[]): string | undefined {
  const variable = variables.find((name) => env[name]?.trim());
  const key = variable && env[variable]?.trim();
  if (key && !/^[!-~]+$/.test(key)) {
    throw new InputError("bad_model_key", `${variable} holds a space or a character that no key has. Copy it again.`);
  }
  return key;
}

function badSetting(cause: string): InputError {
  return new InputError("bad_model_setting", `${cause} Use ${FORMS}.`);
}
