// Calling an agent over HTTP: a time limit, a size limit, no redirects, and patience with what may pass.
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../base/errors.ts";
import { AgentFailure, DEFAULT_TIMEOUT_SECONDS, type FailureKind } from "./agent.ts";
import { MAX_REPLY_BYTES, quoted } from "./reply.ts";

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

export class HttpFailure extends AgentFailure {
  /** Undefined if no answer came. */
  readonly status: number | undefined;
  /** The wait that the server asked for. */
  readonly waitMs: number | undefined;

  constructor(kind: FailureKind, message: string, response?: Response) {
    super(kind, message);
    this.status = response?.status;
    this.waitMs = askedWaitMs(response?.headers.get("retry-after") ?? null);
  }
}

export function mayPass(error: unknown): error is HttpFailure {
  return error instanceof HttpFailure && (error.status === undefined || TRY_LATER.includes(error.status));
}

export function checkedUrl(url: string): URL {
  if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol)) {
    throw new InputError("bad_url", "An agent's `url` starts with http:// or https://.");
  }
  if (new URL(url).username || new URL(url).password) {
    throw new InputError("bad_url", "An agent's `url` cannot hold a password. Put it in an Authorization header.");
  }
  return new URL(url);
}

/** Runs `attempt` again after a failure that may pass. It is told how many tries came before. */
export async function withRetries<T>(
  { retries = DEFAULT_RETRIES }: Pick<EndpointOptions, "retries">,
  attempt: (tries: number) => Promise<T>,
): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(tries);
    } catch (error) {
      if (!mayPass(error) || tries >= retries) throw error;
      await sleep(Math.min(error.waitMs ?? FIRST_WAIT_MS * 2 ** tries, MAX_WAIT_MS));
    }
  }
}

/** One try: the text of a successful answer to a POST of this JSON, or to a GET if there is none. */
export async function fetchText(options: EndpointOptions, body?: string): Promise<string> {
  const { url, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  // The query may hold a key, and this name is stored with the results.
  const name = new URL(url).origin + new URL(url).pathname;
  let response: Response;
  let text: string;
  try {
    const type = body === undefined ? undefined : { "content-type": "application/json" };
    const headers = { ...type, accept: "application/json", ...options.headers };
    // A redirect would hand the mandate to an address that the user never named.
    response = await fetch(url, { method: type ? "POST" : "GET", headers, body, signal, redirect: "manual" });
    text = await boundedText(response);
  } catch (error) {
    if (error instanceof AgentFailure) throw error;
    if (signal.aborted) throw new AgentFailure("hang", `The agent gave no reply in ${timeoutSeconds} s.`);
    const cause = messageOf((error as Error).cause ?? error) || "the connection failed";
    throw new HttpFailure("unreachable", `${name} could not be reached: ${cause}.`);
  }
  if (response.ok) return text;

  const { status } = response;
  const kind = TRY_LATER.includes(status) ? "provider" : NOT_REACHED.includes(status) ? "unreachable" : "crash";
  const why = response.headers.has("location") ? "Redirects are not followed." : quoted(text.trim());
  throw new HttpFailure(kind, `${name} answered ${status}. ${why}`.trim(), response);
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
