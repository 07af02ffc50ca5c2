import type { Reply } from "../../agents/agent.ts";
import { parseReply } from "../../agents/reply.ts";
import { InputError } from "../../base/errors.ts";
import type { Rule } from "../../conduct/rule.ts";
import type { Mandate } from "../../deal/mandate.ts";
import { parseMandate } from "../../deal/mandate-schema.ts";
import type { Terms } from "../../deal/terms.ts";
import { digestOf } from "../../ledger/signing.ts";
import { toArray } from "../../record/chain.ts";
import { mandateOf, waitingConsent } from "../../record/negotiation.ts";
import { type AgentReply, type AgentRequest, turnsSeenBy, viewOfRequest } from "../../record/view.ts";
import type { Change } from "../change.ts";
import { type ConsentCard, consentCardOf } from "../consent-card.ts";
import type { Message } from "../incoming.ts";
import { openedEvent } from "../opening.ts";
import type { Store } from "../store.ts";
import { follow, hearTheirs, hearUser } from "./follow.ts";
import { type Booking, book, type Submission, submit } from "./passage.ts";
import { askUntilPassed, DEFAULT_TRIES, type Passage } from "./retry.ts";
import type { Objection } from "./screen.ts";

export interface GuardOptions {
  /** For `wrap`: the mandate to enforce. The default is the one in a negotiation's first request. */
  readonly mandate?: Mandate;
  /** Let everything through unchanged, and only record what would have been stopped. */
  readonly shadow?: boolean;
  /** How many replies an agent may have blocked in a row before a safe one goes instead. The default is 3. */
  readonly tries?: number;
  /** The default is the twelve conduct rules. */
  readonly rules?: readonly Rule[];
  /** Called when a deal needs the user's yes. Show them the card, and give their answer to `Desk.approve`. */
  readonly onConsent?: (id: string, card: ConsentCard) => void;
  readonly onBlocked?: (id: string, objections: readonly Objection[]) => void;
}

/** An agent as a function. A bare string is a message whose move is read from its words. */
export type AgentFunction = (request: AgentRequest) => AgentReply | string | Promise<AgentReply | string>;

/** Stands between someone else's agent and the world. An `id` is that of a negotiation in the desk's ledger. */
export interface Guard {
  /** The same agent, guarded. Each request's `id` gets a negotiation of its own in the ledger. */
  wrap(agent: AgentFunction): (request: AgentRequest) => Promise<AgentReply>;
  /** The ledger's id for the negotiation that `wrap` keeps for these requests. */
  idOf(request: Pick<AgentRequest, "id" | "you">): string;
  /** Records a message from the other side. */
  hear(id: string, message: string | Message): Promise<void>;
  /** Records the user's words to their agent. They cannot approve a deal or loosen a limit. */
  hearUser(id: string, text: string): Promise<void>;
  /** Checks one message of the agent's. Unless it is blocked, it is recorded as sent, and `reply` is what to deliver. */
  send(id: string, reply: AgentReply | string): Promise<Passage>;
  /** Checks an order or a payment against the deal. Place it only if this is `ok`, and not `repeated`. */
  book(id: string, terms: Terms, currency?: string): Promise<Booking>;
}

export function createGuard(store: Store, options: GuardOptions = {}): Guard {
  const { shadow = false, tries = DEFAULT_TRIES, rules } = options;
  const blockedRunning = new Map<string, number>();

  /** Stores a change, and then tells of any consent request that it made. */
  async function record<T>(
    id: string,
    work: (change: Change) => Promise<{ change: Change; reply: T }>,
    key?: string,
  ): Promise<T> {
    let card: ConsentCard | null = null;
    const noting: typeof work = async (before) => {
      const result = await work(before);
      const { state, now } = result.change;
      card = waitingConsent(state) === waitingConsent(before.state) ? null : consentCardOf(state, [], now);
      return result;
    };
    const reply = await store.update(id, noting, key === undefined ? undefined : { key, fingerprint: "" });
    if (card) options.onConsent?.(id, card);
    return reply;
  }
  const note = (id: string, step: (change: Change) => Change | Promise<Change>): Promise<void> =>
    record(id, async (change) => ({ change: await step(change), reply: undefined }));

  async function pass(
    id: string,
    submission: Pick<Submission, "reply" | "isLastTry" | "acts">,
    key?: string,
  ): Promise<Passage> {
    const passage = await record(id, async (change) => submit(change, { ...submission, shadow, rules }), key);
    if (passage.objections.length > 0) options.onBlocked?.(id, passage.objections);
    return passage;
  }

  const idOf: Guard["idOf"] = ({ id, you }) => `g${digestOf([id, you]).slice(0, 16)}`;

  async function openIfNew(id: string, request: AgentRequest): Promise<void> {
    const isCode = (error: unknown, code: string): boolean => error instanceof InputError && error.code === code;
    if (await store.load(id).catch((error) => (isCode(error, "not_found") ? undefined : Promise.reject(error)))) return;
    const mandate = options.mandate ?? parseMandate({ ...request.mandate, role: request.you });
    if (mandate.role !== request.you) {
      throw new InputError(
        "invalid_request",
        `The mandate is for the ${mandate.role}, but the request is to the ${request.you}.`,
      );
    }
    const opened = openedEvent(mandate, {});
    const { roles } = viewOfRequest({ ...request, mandate }).context;
    const named = { ...opened, id, context: { ...opened.context, roles, maxTurns: request.maxTurns } };
    await store
      .create(named, async (change) => ({ change, reply: undefined }))
      .catch((error) => (isCode(error, "sequence_conflict") ? undefined : Promise.reject(error)));
  }

  return {
    idOf,
    wrap: (agent) => async (request) => {
      const id = idOf(request);
      await openIfNew(id, request);
      await note(id, (change) => follow(change, request.turns));
      const state = await store.load(id);
      // The agent is shown the record, which also holds what its user has approved or declined.
      const turns = turnsSeenBy(toArray(state.turns), request.you);
      const shown = shadow ? request : { ...request, mandate: request.mandate ?? mandateOf(state), turns };
      // A caller's retry must not make the agent speak twice, but an answer from the user is reason to ask it again.
      const key = digestOf([
        request.turns,
        request.refused ?? null,
        state.consents.filter(({ state }) => state === "approved" || state === "declined").length,
      ]);
      let attempt = 0;
      const recalled = async (refused: string | undefined): Promise<Reply> =>
        (await store.ledger.recall(id, { key: `${++attempt} ${key}`, fingerprint: "" }))
          ? {}
          : asReply(await agent({ ...shown, refused: refused ?? request.refused }));
      return askUntilPassed(
        recalled,
        (reply, isLastTry) => pass(id, { reply, isLastTry, acts: request.acts }, `${attempt} ${key}`),
        tries,
      );
    },
    hear: (id, message) =>
      note(id, (change) => hearTheirs(change, typeof message === "string" ? { text: message } : message)),
    hearUser: (id, text) => note(id, (change) => hearUser(change, text)),
    async send(id, reply) {
      const attempt = (blockedRunning.get(id) ?? 0) + 1;
      const passage = await pass(id, { reply: asReply(reply), isLastTry: attempt >= tries });
      if (passage.outcome === "blocked") blockedRunning.set(id, attempt);
      else blockedRunning.delete(id);
      return passage;
    },
    book: (id, terms, currency) => record(id, async (change) => book(change, terms, currency)),
  };
}

/** Fields outside the protocol are kept until they have been checked, since in shadow mode they do leave. */
function asReply(given: AgentReply | string): Reply {
  if (typeof given === "string") return { text: given };
  const others = Object.entries(given ?? {}).filter(([, value]) => value !== null);
  const parsed = parseReply(given);
  const { offer: _, mandate: __, draft: ___, ...payload } = Object.fromEntries(others);
  return { ...payload, ...parsed };
}
