import { InputError } from "../base/errors.ts";
import { ownTimeZone } from "../base/time-zones.ts";
import type { Mandate } from "../deal/mandate.ts";
import type { Terms } from "../deal/terms.ts";
import { hashOfValue } from "../formats/hash.ts";
import type { PlacedThread } from "../language/thread/pasted.ts";
import type { Idempotency, Ledger, Verification } from "../ledger/ledger.ts";
import type { Model } from "../models/model.ts";
import { builtInReader, type Reader } from "../reading/reader.ts";
import type { StepName, Style } from "../record/events.ts";
import { mandateOf, type Negotiation, transcriptOf } from "../record/negotiation.ts";
import type { Correction } from "../record/reading.ts";
import type { Transcript } from "../record/turn.ts";
import { dealwright } from "../strategy/dealwright.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { canReopen, changeMandate, readInNewCurrency } from "./amend.ts";
import { blockedIn } from "./blocked.ts";
import { asStep, type Change, withWarning } from "./change.ts";
import { answerConsent, type ConsentAnswer } from "./consent.ts";
import { draftNext, draftPlan, type Tools } from "./draft.ts";
import { editDraft } from "./edit.ts";
import { expireOffers } from "./endings.ts";
import { loadGroup, loadSiblings, quoteOf, rankQuotes, type SupplierQuote, withBudget } from "./group.ts";
import { type History, historyOf } from "./history.ts";
import type { Message } from "./incoming.ts";
import { catchUp, type ThreadOptions } from "./intake/catch-up.ts";
import { type Paste, previewOf, type ThreadMessage, threadIn } from "./intake/paste.ts";
import { type Receiving, receive } from "./intake/receive.ts";
import { markSent } from "./intake/sent.ts";
import { type Listed, listNegotiations, type Paging } from "./listing.ts";
import {
  type InnerOpenOptions,
  mandateWarnings,
  type OpenOptions,
  openedEvent,
  refusePastDeadline,
  refuseToJoin,
  withAuthority,
} from "./opening.ts";
import { planOwnOffer } from "./own-words.ts";
import { refusalOf } from "./plan.ts";
import { type Receipt, receiptOf } from "./receipt.ts";
import { correctMessage, type Revision, revise, settleSent, stateAfter, undo } from "./revise.ts";
import { type Status, statusOf } from "./status.ts";
import { afterRevision, draftOwn, leave, redraft, refreshDraft, restyle, takeTheirOffer, upToDate } from "./steps.ts";
import { createStore, type Store } from "./store.ts";
import { ledgerWarnings, view, viewGroup, warningsOf } from "./viewing.ts";

export interface DeskOptions {
  /** The default is our best. Whichever it is, the desk holds its moves to the mandate. */
  readonly strategy?: Strategy;
  /** Reads each message, once. The default is the trained reader that ships with the package. */
  readonly reader?: Reader;
  /** Helps to read and to word. It never decides, and never sees a limit. */
  readonly model?: Model;
  /** The time, as an ISO instant. */
  readonly now?: () => string;
  /** The user's IANA time zone. The default is this machine's. */
  readonly timeZone?: string;
}

/** What every request that changes something may carry. */
export interface RequestOptions {
  /** A repeat of a request with the same key changes nothing, and gets the first reply. */
  readonly idempotencyKey?: string;
  /** The user's IANA time zone, if it is not the desk's. */
  readonly timeZone?: string;
}

/** Negotiates for a user. Every change is in the ledger before its promise resolves. */
export interface Desk {
  /** Starts a negotiation. It makes no offer. */
  open(mandate: Mandate, options?: OpenOptions): Promise<Status>;
  /** Reads their message and drafts the reply. Our own words, a reaction or a message pasted twice are not recorded. */
  receive(id: string, message: string | Message, options?: RequestOptions & Receiving): Promise<Status>;
  /**
   * Catches up on messages of both sides, oldest first, and drafts the reply if the last is theirs. A paste is refused
   * if its sides or its order are unsure.
   */
  receiveThread(
    id: string,
    thread: readonly ThreadMessage[] | Paste,
    options?: RequestOptions & ThreadOptions,
  ): Promise<Status>;
  /** How a paste would be taken: as a thread, or as their newest message. It records nothing. */
  preview(id: string, paste: Paste, as: "thread" | "message", options?: RequestOptions): Promise<PlacedThread>;
  /** Drafts our next message, or gives the draft that is already there. */
  next(id: string, options?: RequestOptions): Promise<Status>;
  /** Records that the draft went out. With `text`, it was the draft with those words, though another has replaced it. */
  sent(id: string, options?: RequestOptions & { readonly text?: string }): Promise<Status>;
  /** Answers the question in `status.wasSent`: which of its drafts went out, from 1, or null for none. */
  wasSent(id: string, draft: number | null, options?: RequestOptions): Promise<Status>;
  /** The user's yes. Never call it for an agent, or on the other side's word. */
  approve(id: string, answer: ConsentAnswer, options?: RequestOptions): Promise<Status>;
  decline(id: string, answer: ConsentAnswer, options?: RequestOptions): Promise<Status>;
  /** Drafts an offer of the user's own. */
  offer(id: string, terms: Terms, options?: RequestOptions): Promise<Status>;
  /** Drafts a yes to their standing offer. It still goes through the consent gate. */
  accept(id: string, options?: RequestOptions): Promise<Status>;
  /** Replaces the draft with the user's words, if they pass the gate. */
  edit(id: string, text: string, options?: RequestOptions): Promise<Status>;
  /** Puts right how a message was read. All that follows it is worked out again. */
  correct(id: string, correction: Correction, options?: RequestOptions): Promise<Status>;
  /** Removes a message, or changes its side or its words. All that follows it is worked out again. */
  revise(id: string, revision: Revision, options?: RequestOptions): Promise<Status>;
  /** Takes back the last step, and then the one before, as far as an approval. */
  undo(id: string, options?: RequestOptions): Promise<Status>;
  /** Changes the mandate, here and in the rest of its group. A later deadline reopens what the old one ended. */
  amend(id: string, mandate: Mandate, options?: RequestOptions): Promise<Status>;
  /** Changes how replies are worded, and words the draft again. The move stays as it was. */
  restyle(id: string, style: Partial<Style>, options?: RequestOptions): Promise<Status>;
  /** Ends the negotiation, and drafts the goodbye. */
  quit(id: string, options?: RequestOptions): Promise<Status>;
  status(id: string): Promise<Status>;
  /** How things stood just after one message. */
  statusAfter(id: string, message: number): Promise<Status>;
  history(id: string): Promise<History>;
  mandate(id: string): Promise<Mandate>;
  /** Newest first. */
  list(page?: Paging): Promise<Listed[]>;
  /** The quotes of a group, best first. */
  compare(group: string): Promise<SupplierQuote[]>;
  transcript(id: string): Promise<Transcript>;
  /** Why nothing can be added to this negotiation, or with no id, what is wrong with the ledger as a whole. */
  warnings(id?: string): Promise<string[]>;
  receipt(id: string): Promise<Receipt>;
  delete(id: string): Promise<void>;
  verify(): Promise<Verification>;
  close(): Promise<void>;
}

/** The desk with its store and its reader in reach, for the guard and the server. The library offers only `Desk`. */
export interface DeskWithStore extends Desk {
  readonly store: Store;
  readonly reader: Reader;
  open(mandate: Mandate, options?: InnerOpenOptions): Promise<Status>;
}

type Step = (change: Change, tools: Tools) => Change | Promise<Change>;

export function createDesk(ledger: Ledger, options: DeskOptions = {}): DeskWithStore {
  const { strategy = dealwright(), reader = builtInReader, model, now = () => new Date().toISOString() } = options;
  const { timeZone = ownTimeZone() } = options;
  const store = createStore(ledger, now, timeZone);

  const replyTo = (change: Change, siblings: readonly Negotiation[]): { change: Change; reply: Status } => ({
    change,
    reply: statusOf(change.state, siblings, change.now, change.warnings),
  });

  /** Runs one step on the current state. `request` is what a retry must repeat to count as the same request. */
  function run(
    id: string,
    request: readonly [StepName, ...unknown[]],
    options: RequestOptions | undefined,
    step: Step,
  ): Promise<Status> {
    return store.update(
      id,
      async (change) => {
        const siblings = await loadSiblings(store, change.state);
        const changed = await step(
          { ...change, timeZone: options?.timeZone ?? timeZone },
          { strategy, reader, model, siblings },
        );
        return replyTo(asStep(change.state, changed, request[0]), siblings);
      },
      idempotencyOf(options, request),
    );
  }

  const changeOf = (state: Negotiation): Change => ({ state, events: [], now: now(), timeZone, warnings: [] });

  function amendOne(id: string, mandate: Mandate, how: RequestOptions | undefined): Promise<Status> {
    return run(id, ["amend", mandate], how, async (change, tools) => {
      const amended = changeMandate(change, withAuthority(mandate, change.state.opened));
      const reread = await readInNewCurrency(change, amended, tools);
      const warned = mandateWarnings(mandate, change.state.opened).reduce(withWarning, reread);
      return warned.state.table.turnCount === 0 ? warned : redraft(change.state, warned, tools);
    });
  }

  /** The rest of the group, as far as it is open under this mandate. */
  async function openSiblings(id: string, mandate: Mandate): Promise<Negotiation[]> {
    return (await loadSiblings(store, await store.load(id))).filter(
      (sibling) => !sibling.table.end || canReopen(sibling, mandate, now()),
    );
  }

  return {
    store,
    reader,
    async open(mandate: Mandate, how: InnerOpenOptions = {}) {
      const opened = openedEvent(mandate, how);
      return store.create(
        opened,
        async (change) => {
          const siblings = await loadSiblings(store, change.state);
          refuseToJoin(change.state, siblings);
          refusePastDeadline(mandate, change.now);
          return replyTo(mandateWarnings(mandate, how).reduce(withWarning, change), siblings);
        },
        idempotencyOf(how, ["open", opened]),
      );
    },
    receive: (id, message, how) =>
      run(
        id,
        ["receive", message, how?.unsent, ...(how?.sent || how?.asIs ? [how.sent, how.asIs] : [])],
        how,
        (change, tools) => receive(change, tools, typeof message === "string" ? { text: message } : message, how),
      ),
    receiveThread: (id, thread, how) =>
      run(id, ["thread", thread, ...(how?.unsent || how?.asIs ? [how.unsent, how.asIs] : [])], how, (change, tools) => {
        const { messages, warnings } = "text" in thread ? threadIn(change, thread) : { messages: thread, warnings: [] };
        return catchUp(warnings.reduce(withWarning, change), tools, messages, how);
      }),
    preview: async (id, paste, as, how) =>
      previewOf({ ...changeOf(await store.load(id)), timeZone: how?.timeZone ?? timeZone }, paste, as),
    next: (id, how) => run(id, ["next"], how, refreshDraft),
    sent: (id, how) =>
      run(id, ["sent", ...(how?.text ? [how.text] : [])], how, (change) => markSent(change, how?.text)),
    wasSent: (id, draft, how) =>
      run(id, ["was-sent", draft], how, async (change, tools) => {
        const settled = await settleSent(change, tools, draft);
        return draft === null ? settled : afterRevision(change.state, settled, tools);
      }),
    approve: (id, given, how) =>
      run(id, ["approve", given], how, async (change, tools) => {
        const approved = await withBudget(store, answerConsent(expireOffers(change), given, true));
        return draftNext(approved, tools);
      }),
    decline: (id, given, how) =>
      run(id, ["decline", given], how, (change, tools) => {
        const explanation = "You said no to those terms. The negotiation stays open for a better offer.";
        const declined = answerConsent(change, given, false);
        const purpose = refusalOf(declined.state, declined.state.consents[0]?.terms ?? {});
        return draftPlan(declined, tools, { purpose, explanation });
      }),
    offer: (id, terms, how) =>
      run(id, ["offer", terms], how, (change, tools) => draftOwn(change, tools, (state) => planOwnOffer(state, terms))),
    accept: (id, how) => run(id, ["accept"], how, takeTheirOffer),
    edit: (id, text, how) =>
      run(id, ["edit", text], how, (change, tools) => editDraft(upToDate(change, tools), text, tools.reader)),
    correct: (id, correction, how) =>
      run(id, ["correct", correction], how, async (change, tools) =>
        afterRevision(change.state, await correctMessage(change, tools, correction), tools),
      ),
    revise: (id, revision, how) =>
      run(id, ["revise", revision], how, async (change, tools) =>
        afterRevision(change.state, await revise(change, tools, revision), tools),
      ),
    async undo(id, how) {
      const status = await run(id, ["revise", "undo"], how, undo);
      // A group has one mandate.
      const mandate = mandateOf(await store.load(id));
      const differing = (await openSiblings(id, mandate)).filter(
        (other) => hashOfValue(mandateOf(other)) !== hashOfValue(mandate),
      );
      for (const { opened } of differing) await amendOne(opened.id, mandate, undefined);
      return status;
    },
    async amend(id, mandate, how) {
      const others = await openSiblings(id, mandate);
      // Tried on each first, so that a mandate that one of them must refuse changes none.
      for (const state of others) changeMandate(changeOf(state), mandate);
      const status = await amendOne(id, mandate, how);
      for (const { opened } of others) await amendOne(opened.id, mandate, how);
      return status;
    },
    restyle: (id, style, how) => run(id, ["restyle", style], how, (change, tools) => restyle(change, tools, style)),
    quit: (id, how) => run(id, ["quit"], how, leave),
    status: (id) =>
      store.inTurn(id, async () => {
        const seen = await view(store, id);
        const { group } = seen.state.opened;
        const { members = [], warnings = [] } = group === undefined ? {} : await viewGroup(store, group);
        const siblings = members.map(({ state }) => state).filter(({ opened }) => opened.id !== id);
        const change = {
          ...changeOf(seen.state),
          warnings: [...warningsOf(store, seen), ...(seen.damage ? [] : warnings)],
        };
        return { ...replyTo(expireOffers(change), siblings).reply, ...(seen.damage && { damaged: true }) };
      }),
    async statusAfter(id, message) {
      const seen = await view(store, id);
      const status = statusOf(stateAfter(seen.state, message), [], now(), warningsOf(store, seen));
      return { ...status, ...(seen.damage && { damaged: true }) };
    },
    async history(id) {
      const { state, damage } = await view(store, id);
      return historyOf(state, damage ? [] : blockedIn(await ledger.read(id)));
    },
    mandate: async (id) => mandateOf((await view(store, id)).state),
    list: (page) => listNegotiations(store, page),
    async compare(group) {
      const members = await loadGroup(store, group);
      if (members.length === 0) throw new InputError("not_found", `There is no group "${group}".`);
      return rankQuotes(members.map((member) => quoteOf(member, now())));
    },
    async transcript(id) {
      const seen = await view(store, id);
      const warnings = warningsOf(store, seen);
      return { ...transcriptOf(seen.state), ...(warnings.length > 0 && { warnings }) };
    },
    warnings: async (id) => (id === undefined ? ledgerWarnings(store) : warningsOf(store, await view(store, id))),
    receipt: (id) => receiptOf(ledger, id),
    delete: (id) => store.delete(id),
    verify: () => ledger.verify(),
    close: () => ledger.close(),
  };
}

export function idempotencyOf(
  options: RequestOptions | undefined,
  request: readonly unknown[],
): Idempotency | undefined {
  const key = options?.idempotencyKey;
  return key === undefined ? undefined : { key, fingerprint: hashOfValue(request) };
}
