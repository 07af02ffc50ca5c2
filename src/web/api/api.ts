import { ownTimeZone } from "../../base/time-zones.ts";
import type { BeliefSummary } from "../../belief/summary.ts";
import type { Mandate } from "../../deal/mandate.ts";
import type { Terms } from "../../deal/terms.ts";
import type { ConsentCard } from "../../desk/consent-card.ts";
import type { SupplierQuote } from "../../desk/group.ts";
import type { History } from "../../desk/history.ts";
import type { Paste, ThreadMessage } from "../../desk/intake/paste.ts";
import type { Receiving } from "../../desk/intake/receive.ts";
import type { Listed } from "../../desk/listing.ts";
import type { OpenOptions } from "../../desk/opening.ts";
import type { Receipt } from "../../desk/receipt.ts";
import type { Revision } from "../../desk/revise.ts";
import type { Status } from "../../desk/status.ts";
import type { OpenedMessage } from "../../formats/message/opened.ts";
import type { PlacedThread } from "../../language/thread/pasted.ts";
import type { Review } from "../../metrics/review.ts";
import type { Style } from "../../record/events.ts";
import type { Correction } from "../../record/reading.ts";
import type { Transcript } from "../../record/turn.ts";
import type { AuditReply } from "./audit-reply.ts";
import { change, request } from "./request.ts";

/** One negotiation, with all that its pages are drawn from. */
export interface Overview {
  readonly status: Status;
  readonly mandate: Mandate;
  readonly style: Style;
  readonly transcript: Transcript;
  readonly history: History;
  /** Its group's quotes, its own among them, best first. */
  readonly quotes: readonly SupplierQuote[];
}

type Opening = Pick<OpenOptions, "group" | "counterpartName"> & Pick<Overview, "mandate" | "style">;
type Listing = { negotiations: Listed[]; next: string | null };

/** The longest name of a file or a sender that the server takes. */
export const MAX_NAME_LENGTH = 200;

const at = (id: string, rest = ""): string => `negotiations/${id}${rest}`;
const step = (id: string, rest: string, body?: object): Promise<Status> => change("POST", at(id, rest), body);
/** For a request that reads a message, or reads one again: "by Friday" is the user's Friday, wherever the server is. */
const zoned = (body: object): object => ({ ...body, timeZone: ownTimeZone() });

const trimmed = (style: Style): Style => ({
  ...style,
  signature: style.signature?.trim(),
  addressee: style.addressee?.trim(),
});
const open = (path: string, { style, ...opening }: Opening): Promise<Status> =>
  change("POST", path, { ...opening, style: trimmed(style) });

export const api = {
  session: (): Promise<unknown> => request("session"),
  signIn: (token: string): Promise<unknown> =>
    request("session", { method: "POST", headers: { authorization: `Bearer ${token}` } }),
  signOut: (): Promise<void> => request("session", { method: "DELETE" }),

  /** The newest `pages` pages of the list. */
  async list(pages: number): Promise<Listing> {
    const listing = await request<Listing>("negotiations");
    for (let page = 1; page < pages && listing.next !== null; page++) {
      const { negotiations, next } = await request<Listing>(`negotiations?after=${listing.next}`);
      listing.negotiations.push(...negotiations);
      listing.next = next;
    }
    return listing;
  },
  async overview(id: string): Promise<Overview> {
    const [status, mandate, style, transcript, history] = await Promise.all([
      request<Status>(at(id)),
      request<Mandate>(at(id, "/mandate")),
      request<Style>(at(id, "/style")),
      request<Transcript>(at(id, "/transcript")),
      request<History>(at(id, "/history")),
    ]);
    const group =
      status.group && (await request<{ quotes: SupplierQuote[] }>(`groups/${encodeURIComponent(status.group)}`));
    return { status, mandate, style, transcript, history, quotes: group ? group.quotes : [] };
  },
  statusAfter: (id: string, message: number): Promise<Status> => request(at(id, `/status-after?message=${message}`)),
  beliefs: (id: string): Promise<{ beliefs: BeliefSummary; sentences: string[] }> => request(at(id, "/beliefs")),
  review: (id: string): Promise<{ review: Review | null; theirMandate: Mandate | null }> => request(at(id, "/review")),
  receipt: (id: string): Promise<Receipt> => request(at(id, "/receipt")),

  open: (opening: Opening): Promise<Status> => open("negotiations", opening),
  openPractice: (opening: Opening): Promise<Status> => open("practice", opening),
  delete: (id: string): Promise<void> => request(at(id), { method: "DELETE" }),
  amend: (id: string, mandate: Mandate): Promise<Status> => change("PUT", at(id, "/mandate"), zoned({ mandate })),
  restyle: (id: string, style: Style): Promise<Status> => change("PUT", at(id, "/style"), trimmed(style)),

  openFile: (file: File): Promise<OpenedMessage> =>
    request(`files/text?name=${encodeURIComponent(file.name.slice(-MAX_NAME_LENGTH).replace(/^\p{Cs}/u, ""))}`, {
      method: "POST",
      body: file,
    }),
  preview: (id: string, paste: Paste, as: "thread" | "message"): Promise<PlacedThread> =>
    request(at(id, "/preview"), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(zoned({ ...paste, as })),
    }),
  receive: (id: string, message: Omit<ThreadMessage, "from"> & Receiving): Promise<Status> =>
    step(id, "/messages", zoned(message)),
  receiveThread: (id: string, messages: readonly ThreadMessage[], unsent?: boolean): Promise<Status> =>
    step(id, "/thread", zoned({ messages, unsent, asIs: true })),
  markSent: (id: string, text: string): Promise<Status> => step(id, "/copy-sent", { text }),
  wasSent: (id: string, draft: number | null): Promise<Status> => step(id, "/was-sent", zoned({ draft })),
  revise: (id: string, revision: Revision): Promise<Status> => step(id, "/revision", zoned(revision)),
  correct: (id: string, correction: Correction): Promise<Status> => step(id, "/correction", zoned(correction)),
  edit: (id: string, text: string): Promise<Status> => change("PUT", at(id, "/draft"), { text }),
  offer: (id: string, terms: Terms): Promise<Status> => step(id, "/offer", { terms }),
  take: (id: string, action: "next" | "sent" | "accept" | "quit" | "undo" | "practice-turn"): Promise<Status> =>
    step(id, `/${action}`),
  answer: (id: string, card: ConsentCard, answer: "approve" | "decline"): Promise<Status> =>
    step(id, `/consents/${card.id}/${answer}`, { termsHash: card.termsHash }),

  /** `mandate` and `tools` are the texts of those files, or blank. */
  audit(files: readonly File[], given: { readonly mandate: string; readonly tools: string }): Promise<AuditReply> {
    const body = new FormData();
    for (const file of files) body.append("file", file);
    for (const [name, text] of Object.entries(given)) if (text.trim() !== "") body.append(name, text);
    return request("audits?report=true", { method: "POST", body, signal: null });
  },
};
