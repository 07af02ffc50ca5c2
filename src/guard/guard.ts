import type { Reply } from "../agents/agent.ts";
import { parseReply } from "../agents/reply.ts";
import { DealwrightError, InputError, messageOf } from "../base/errors.ts";
import type { Rule } from "../conduct/rule.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Terms } from "../deal/terms.ts";
import type { Change } from "../desk/change.ts";
import { type ConsentCard, consentCardOf } from "../desk/consent-card.ts";
import type { DeskWithStore } from "../desk/desk.ts";
import type { Message } from "../desk/incoming.ts";
import type { Work } from "../desk/store.ts";
import { hashOfValue } from "../formats/hash.ts";
import type { Objection } from "../policy/constraint.ts";
import { toArray } from "../record/chain.ts";
import { mandateOf, waitingConsent } from "../record/negotiation.ts";
import { isByUser, userOf } from "../record/turn.ts";
import { type AgentReply, type AgentRequest, turnsSeenBy } from "../record/view.ts";
import { type Booking, book } from "./booking.ts";
import { follow, hearTheirs, hearUser } from "./follow.ts";
import { checkedRequest, joinRequest } from "./join.ts";
import { askUntilPassed, DEFAULT_TRIES, type Ruling } from "./retry.ts";
import { type Submission, submit } from "./submit.ts";

export interface GuardOptions {
  /** For `wrap`: the mandate to enforce. The default is the one in a negotiation's first request, which always needs approval. */
  readonly mandate?: Mandate;
  /** Let everything through unchanged, and only record what would have been stopped. */
  readonly shadow?: boolean;
  /** How many replies an agent may have blocked in a row before a safe one goes instead. The default is 3. */
  readonly tries?: number;
  /** The default is the twelve conduct rules. Limits and consent are enforced whichever are given. */
  readonly rules?: readonly Rule[];
  /** Called when a deal needs the user's yes. Show them the card, and give their answer to `Desk.approve`. */
  readonly onConsent?: (id: string, card: ConsentCard) => void;
  readonly onBlocked?: (id: string, objections: readonly Objection[]) => void;
}

/** An agent as a function. A bare string is a message whose move is read from its words. */
export type AgentFunction = (request: AgentRequest) => AgentReply | string | Promise<AgentReply | string>;

/** A request of the agent protocol. It may leave out the mandate if the guard has one of its own. */
export type GuardedRequest = Omit<AgentRequest, "mandate"> & { readonly mandate?: Mandate };

/** Stands between someone else's agent and the world. An `id` is that of a negotiation in the desk's ledger. */
export interface Guard {
  /** The same agent, guarded. Each request's `id` gets a negotiation of its own in the ledger. */
  wrap(agent: AgentFunction): (request: GuardedRequest) => Promise<AgentReply>;
  /** The ledger's id for the negotiation that `wrap` keeps for these requests. */
  idOf(request: Pick<AgentRequest, "id" | "you">): string;
  /** Records a message from the other side. */
  hear(id: string, message: string | Message): Promise<void>;
  /** Records the user's words to their agent. They cannot approve a deal or loosen a limit. */
  hearUser(id: string, text: string): Promise<void>;
  /** Checks one message of the agent's. Unless it is blocked, it is recorded as sent, and `reply` is what to deliver. */
  send(id: string, reply: AgentReply | string): Promise<Ruling>;
  /** The same for a message to the agent's own user. */
  tellUser(id: string, text: string): Promise<Ruling>;
  /** Checks an order or a payment against the deal. Place it only if this is `ok`, and not `repeated`. */
  book(id: string, terms: Terms, currency?: string): Promise<Booking>;
}

export function createGuard(
  { store, reader }: Pick<DeskWithStore, "store" | "reader">,
  options: GuardOptions = {},
): Guard {
  const { shadow = false, tries = DEFAULT_TRIES, rules } = options;
  if (!Number.isInteger(tries) || tries < 1) throw new InputError("usage", "`tries` is a whole number, 1 or more.");
  const onConsent = harmless("onConsent", options.onConsent);
  const onBlocked = harmless("onBlocked", options.onBlocked);
  const blockedRunning = new Map<string, number>();

  /** Stores a change, and then tells of any consent request that it made. A repeat under `key` tells of nothing. */
  async function record<T>(id: string, work: Work<T>, key?: string, onStored?: (reply: T) => void): Promise<T> {
    let worked: { readonly reply: T; readonly card: ConsentCard | null } | undefined;
    const noting: Work<T> = async (before) => {
      const result = await work(before);
      const { state, now } = result.change;
      const isAsking = waitingConsent(state) !== waitingConsent(before.state);
      worked = { reply: result.reply, card: isAsking ? consentCardOf(state, [], now) : null };
      return result;
    };
    const reply = await store.update(id, noting, key === undefined ? undefined : { key, fingerprint: "" });
    if (!worked || worked.reply !== reply) return reply;
    onStored?.(reply);
    if (worked.card) onConsent(id, worked.card);
    return reply;
  }
  const note = (id: string, step: (change: Change) => Change | Promise<Change>): Promise<void> =>
    record(id, async (change) => ({ change: await step(change), reply: undefined }));

  const pass = (id: string, submission: Omit<Submission, "shadow" | "reader">, key?: string): Promise<Ruling> =>
    record(
      id,
      async (change) => submit(change, { ...submission, reader, shadow, rules }),
      key,
      ({ objections }) => objections.length > 0 && onBlocked(id, objections),
    );

  const idOf: Guard["idOf"] = ({ id, you }) => `g${hashOfValue([id, you]).slice(0, 16)}`;

  async function takeIn(given: GuardedRequest): Promise<AgentRequest> {
    const request = checkedRequest(given, options.mandate);
    const id = idOf(request);
    await joinRequest(store, id, request, options.mandate === undefined);
    await note(id, (change) => follow(change, request.turns, reader));
    return request;
  }

  async function answer(agent: AgentFunction, given: GuardedRequest): Promise<AgentReply> {
    let request: AgentRequest;
    try {
      request = await takeIn(given);
    } catch (error) {
      // A guard that only watches must not cost the agent its turn.
      const mandate = given?.mandate ?? options.mandate;
      if (!shadow || !mandate || !(error instanceof DealwrightError) || error.code === "bad_request") throw error;
      onBlocked(idOf(given), [{ rule: "unrecorded", why: error.message }]);
      return asReply(await agent({ ...given, mandate }));
    }
    const id = idOf(request);
    const state = await store.load(id);
    const turns = toArray(state.turns);
    const decisions = turns.filter((turn) => isByUser(turn) && turn.act !== undefined);
    const mandate = (decisions.some((turn) => turn.mandate) ? undefined : given.mandate) ?? mandateOf(state);
    // The agent is shown the record, which also holds what its user has approved, declined or amended.
    const shown = { ...given, mandate, ...(!shadow && { turns: turnsSeenBy(turns, request.you) }) };
    // A caller's retry must not make the agent speak twice, but a decision of the user's is reason to ask it again.
    const key = hashOfValue([request.turns, request.refused ?? null, decisions.length, shadow]);
    let attempt = 0;
    const ask = async (refused: string | undefined): Promise<Reply> =>
      (await store.ledger.recall(id, { key: `${++attempt} ${key}`, fingerprint: "" }))
        ? {}
        : asReply(await agent({ ...shown, refused: refused ?? request.refused }));
    return askUntilPassed(
      ask,
      (reply, isLastTry) => pass(id, { reply, isLastTry, acts: request.acts }, `${attempt} ${key}`),
      tries,
    );
  }

  async function send(id: string, reply: AgentReply | string): Promise<Ruling> {
    const attempt = (blockedRunning.get(id) ?? 0) + 1;
    const ruling = await pass(id, { reply: asReply(reply), isLastTry: attempt >= tries });
    if (ruling.outcome === "blocked") blockedRunning.set(id, attempt);
    else blockedRunning.delete(id);
    return ruling;
  }

  return {
    idOf,
    wrap: (agent) => (request) => answer(agent, request),
    hear: (id, message) =>
      note(id, (change) => hearTheirs(change, typeof message === "string" ? { text: message } : message, reader)),
    hearUser: (id, text) => note(id, (change) => hearUser(change, text)),
    send,
    tellUser: async (id, text) => send(id, { to: userOf((await store.load(id)).opened.role), text }),
    async book(id, terms, currency) {
      const booking = await record(id, async (change) => book(change, terms, currency, shadow));
      if (booking.ok) return booking;
      onBlocked(id, [{ rule: "booking", why: booking.reason }]);
      return shadow ? { ok: true, repeated: false } : booking;
    },
  };
}

/** A callback hears of what is already decided and stored, so its failure must not cost the caller the ruling. */
function harmless<T>(name: string, callback?: (id: string, news: T) => unknown): (id: string, news: T) => void {
  return async (id, news) => {
    try {
      await callback?.(id, news);
    } catch (error) {
      process.emitWarning(`The guard's ${name} failed for negotiation ${id}: ${messageOf(error)}`);
    }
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
