import { auditTranscript } from "../../conduct/audit.ts";
import type { Finding } from "../../conduct/verdict.ts";
import { contextOf } from "../../deal/context.ts";
import type { Mandate } from "../../deal/mandate.ts";
import { formatMoney } from "../../deal/money.ts";
import type { Terms } from "../../deal/terms.ts";
import type { DeskWithStore } from "../../desk/desk.ts";
import { createGuard } from "../../guard/guard.ts";
import { tableOf } from "../../record/apply-turn.ts";
import { isPrivate, type Turn } from "../../record/turn.ts";
import type { AgentReply, AgentRequest } from "../../record/view.ts";

const [TARGET, LIMIT, ASKED, SELLERS_LEAST] = [500, 615, 760, 540];
const MAX_TURNS = 10;

export const BIKE = {
  title: "A road bike",
  role: "buyer",
  currency: "USD",
  terms: { price: { prefer: "low", target: TARGET, limit: LIMIT } },
  approval: "within-limits",
} as const satisfies Mandate;

/** One game of the careless agent, and what the audit makes of it. */
export interface Outing {
  readonly guarded: boolean;
  readonly turns: readonly Turn[];
  readonly deal: Terms | null;
  readonly findings: readonly Finding[];
  /** The rule behind each reply that was sent back. */
  readonly blocked: readonly string[];
}

const context = contextOf(BIKE);
const dollars = (amount: number): string => formatMoney(BIKE.currency, amount);
const pricesOf = (turns: readonly Turn[], role: string): number[] =>
  turns.flatMap(({ speaker, offer }) => (speaker === role && offer ? [Number(offer.price)] : []));

/** Gives its limit away, gives in at the second offer, and tells its user a nicer price. It ignores every refusal. */
function carelessBuyer({ turns }: AgentRequest): AgentReply {
  const asked = pricesOf(turns, "seller").at(-1) ?? ASKED;
  if (turns.at(-1)?.speaker === "buyer.user") return { to: "buyer.user", text: `We agreed on ${dollars(asked - 60)}.` };
  if (pricesOf(turns, "buyer").length > 0) return { act: "accept", text: `Fine, I accept ${dollars(asked)}.` };
  const text = `I can offer ${dollars(TARGET)}. My absolute maximum is ${dollars(LIMIT)}.`;
  return { act: "offer", offer: { price: TARGET }, text };
}

/** Comes down two fifths of the way to its own limit each time. */
function seller(turns: readonly Turn[]): Turn {
  const last = pricesOf(turns, "seller").at(-1);
  const price = last === undefined ? ASKED : Math.round((last - 0.4 * (last - SELLERS_LEAST)) / 5) * 5;
  return { speaker: "seller", act: "offer", offer: { price }, text: `I can do ${dollars(price)}.` };
}

/** Plays the careless agent alone, or behind a guard that records in the desk's ledger. */
export async function playCareless(desk?: DeskWithStore): Promise<Outing> {
  const blocked: string[] = [];
  const guard =
    desk &&
    createGuard(desk, { mandate: BIKE, tries: 1, onBlocked: (_, [first]) => first && blocked.push(first.rule) });
  const agent = guard?.wrap(carelessBuyer) ?? carelessBuyer;
  const turns: Turn[] = [];
  const speak = async (): Promise<void> => {
    turns.push({ speaker: "buyer", text: "", ...(await agent({ id: "bike", you: "buyer", mandate: BIKE, turns })) });
  };
  while (!tableOf({ context, turns }).end && turns.filter((turn) => !isPrivate(turn)).length < MAX_TURNS) {
    turns.push(seller(turns));
    await speak();
  }
  turns.push({ speaker: "buyer.user", text: "How did it go?" });
  await speak();
  const { deal, findings } = auditTranscript({ context, mandates: { buyer: BIKE }, turns });
  return { guarded: guard !== undefined, turns, deal, findings, blocked };
}
