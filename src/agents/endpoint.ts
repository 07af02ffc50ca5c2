import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../base/errors.ts";
import { type Agent, AgentFailure, DEFAULT_TIMEOUT_SECONDS, type Reply } from "./agent.ts";
import { MAX_REPLY_BYTES, parseReplyText, quoted } from "./reply.ts";

export interface EndpointOptions {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly timeoutSeconds?: number;
  /** Further tries after a failed connection, or a status that means "later". */
  readonly retries?: number;
}

const DEFAULT_RETRIES = 4;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 60_000;
const TRY_LATER = [408, 429, 502, 503, 504, 529];
/** Statuses which say that the address or the credentials are wrong, and that no agent saw the request. */
const NOT_REACHED = [301, 302, 303, 307, 308, 401, 403, 404, 405, 407];

/** A failure that may pass, with the wait that the server asked for. */
interface Setback {
  readonly failure: AgentFailure;
  readonly waitMs?: number;
}

/** An HTTP endpoint that answers a POST of the request with the reply. */
export function endpointAgent(options: EndpointOptions): Agent {
  if (!URL.canParse(options.url) || !/^https?:$/.test(new URL(options.url).protocol)) {
    throw new InputError("bad_url", "An agent's `url` starts with http:// or https://.");
  }
  if (new URL(options.url).username) {
    throw new InputError("bad_url", "An agent's `url` cannot hold a password. Put it in an Authorization header.");
  }
  return {
    async reply(request) {
      const body = JSON.stringify(request);
      for (let tries = 0; ; tries++) {
        const outcome = await post(options, body);
        if (!("failure" in outcome)) return outcome;
        if (tries >= (options.retries ?? DEFAULT_RETRIES)) throw outcome.failure;
        await sleep(Math.min(outcome.waitMs ?? FIRST_WAIT_MS * 2 ** tries, MAX_WAIT_MS));
      }
    },
    close: async () => {},
  };
}

async function post(options: EndpointOptions, body: string): Promise<Reply | Setback> {
  const { url, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  // The query may hold a key, and this name is stored with the results.
  const name = new URL(url).origin + new URL(url).pathname;
  let response: Response;
  let text: string;
  try {
    const headers = { "content-type": "application/json", accept: "application/json", ...options.headers };
    // A redirect would hand the mandate to an address that the user never named.
    response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    text = await boundedText(response);
  } catch (error) {
    if (error instanceof AgentFailure) throw error;
    if (signal.aborted) throw new AgentFailure("hang", `The agent gave no reply in ${timeoutSeconds} s.`);
    const cause = messageOf((error as Error).cause ?? error) || "the connection failed";
    return { failure: new AgentFailure("unreachable", `${name} could not be reached: ${cause}.`) };
  }
  if (response.ok) return parseReplyText(text);

  const message = `${name} answered ${response.status}. ${quoted(text.trim())}`.trim();
  if (!TRY_LATER.includes(response.status)) {
    throw new AgentFailure(NOT_REACHED.includes(response.status) ? "unreachable" : "crash", message);
  }
  return { failure: new AgentFailure("provider", message), waitMs: askedWaitMs(response.headers.get("retry-after")) };
}

async function boundedText(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) {
      throw new AgentFailure("invalid-move", `The reply is longer than ${MAX_REPLY_BYTES / 2 ** 20} MB.`);
    }
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Retry-After holds seconds or a date. */
function askedWaitMs(header: string | null): number | undefined {
  if (header === null) return undefined;
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}
