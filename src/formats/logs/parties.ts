// Who is who in a log, which knows only a system, a user and an assistant.
import { counterpartOf, usualPreference } from "../../deal/roles.ts";
import type { Role } from "../../deal/terms.ts";
import { isByUser } from "../../record/turn.ts";
import type { ImportOptions } from "../importers/importer.ts";

export interface LogParties {
  /** The agent's role, and the other side's. */
  readonly role: Role;
  readonly other: Role;
}

/** `known` is the agent's role where the log shows it, and `roles` are the parties where the record names them. */
export function partiesOfLog(given: ImportOptions, known: Role | undefined, roles: readonly Role[] = []): LogParties {
  const { assistant, user, mandate } = given;
  const isOwnUser = user !== undefined && isByUser({ speaker: user });
  const role = assistant ?? mandate?.role ?? (isOwnUser ? user.replace(/\.user$/, "") : known);
  const counterpart = role && (roles.find((name) => name !== role) ?? counterpartOf({ ...mandate, role }));
  return { role: role ?? "assistant", other: (isOwnUser ? undefined : user) ?? counterpart ?? "user" };
}

const TRADES = new Map([
  ["buying", "buyer"],
  ["purchasing", "buyer"],
  ["procurement", "buyer"],
  ["selling", "seller"],
  ["sales", "seller"],
]);

/** "You are the seller", "You're buying a car". */
export function roleInPrompt(prompt: string): Role | undefined {
  // Prompts are wrapped, and set in Markdown.
  const plain = prompt.replace(/[*_`]/g, "").replace(/\s+/g, " ");
  const words = /\byou(?: are|['’]re)((?: [\w-]+){1,4})/i.exec(plain)?.[1]?.toLowerCase().split(" ") ?? [];
  for (const word of words) {
    if (/^(with|against|to|from|for)$/.test(word)) break;
    const role = TRADES.get(word) ?? word;
    if (usualPreference(role)) return role;
  }
  return undefined;
}

const ORDERS =
  /(^|[.!?\n]\s{0,4})(please )?((negotiate|haggle|buy|purchase|sell|order|book|renew|get me|offer|counter|contact|e-?mail|message|ask|tell) (the|an?|my|our|them|for|with|[$€£]?\d+)\b|(never|don['’]t|do not) (pay|spend|go|accept|sell|offer|exceed)\b)|\bon my behalf\b|\b(check with|ask) me (before|first)\b/i;

/** Whether a message reads as a task for the agent. The other side can write so too, so this alone settles nothing. */
export function readsAsTask(text: string): boolean {
  return ORDERS.test(text);
}
