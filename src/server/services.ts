import type { Logger } from "pino";
import type { DeskWithStore } from "../desk/desk.ts";
import type { Credential, Credentials } from "../ledger/credentials.ts";
import type { Auditor } from "./audits/auditor.ts";
import type { Changes } from "./changes.ts";
import type { Gate } from "./http/gate.ts";
import type { Site } from "./http/site.ts";

/** What the routes work with. */
export interface Services {
  readonly desk: DeskWithStore;
  readonly credentials: Credentials;
  readonly gate: Gate;
  readonly changes: Changes;
  readonly auditor: Auditor;
  readonly site: Site;
  readonly log: Logger;
  /** Fires when the server starts to shut down, so that streams can end. */
  readonly closing: AbortSignal;
}

/** What a request carries once it is through the gate. */
export interface Env {
  Variables: {
    credential: Credential;
    token: string;
  };
}
