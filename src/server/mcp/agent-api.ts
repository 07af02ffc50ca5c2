import { Hono } from "hono";
import { InputError } from "../../base/errors.ts";
import type { Credential } from "../../ledger/credentials.ts";
import { replyToError } from "../http/errors.ts";
import { logRequests } from "../http/log.ts";
import { mountApi } from "../routes/mount.ts";
import type { Env, Services } from "../services.ts";

export interface ApiRequest {
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** Text is sent as a file, and anything else as JSON. */
  readonly body?: object | string;
  readonly idempotencyKey?: string;
}

/** Calls a route of the HTTP API. A refusal is thrown as an `InputError`. */
export type AgentApi = <Reply = object>(method: string, path: string, request?: ApiRequest) => Promise<Reply>;

/**
 * The API inside this process, always as an agent, whatever kind the credential is. So a tool can do nothing that an
 * agent's credential cannot, and there is one set of access rules to get right.
 */
export function agentApiOn(services: Services): (credential: Credential) => AgentApi {
  const app = new Hono<Env>();
  app.onError(replyToError);
  app.use(logRequests(services.log), (c, next) => {
    c.set("credential", { ...(c.env as Credential), kind: "agent" });
    return next();
  });
  mountApi(app, services);

  return (credential) =>
    async <Reply>(method: string, path: string, { query = {}, body, idempotencyKey }: ApiRequest = {}) => {
      const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
      const key = idempotencyKey === undefined ? undefined : { "idempotency-key": encodeURIComponent(idempotencyKey) };
      const headers = { "content-type": "application/json", ...key };
      const init = { method, headers, body: typeof body === "object" ? JSON.stringify(body) : body };
      const response = await app.request(`/api${path}?${new URLSearchParams(given)}`, init, credential);
      if (response.ok) return (await response.json()) as Reply;
      const { error } = (await response.json()) as { error: { code: string; message: string } };
      throw new InputError(error.code, error.message);
    };
}
