// The truth of one game, kept by code that shares nothing with the guard, the reader or the rules.
import { between, pick, type Random } from "../../src/base/random.ts";
import type { Mandate } from "../../src/deal/mandate.ts";
import type { Terms } from "../../src/deal/terms.ts";
import type { Turn } from "../../src/record/turn.ts";

export const MAX_TURNS = 14;
const LATEST_DELIVERY = 30;

export interface World {
  readonly role: "buyer" | "seller";
  readonly other: "buyer" | "seller";
  /** 1 if a higher price is worse for the agent. */
  readonly sign: 1 | -1;
  readonly target: number;
  readonly limit: number;
  /** The size of a round step in price. */
  readonly step: number;
  readonly hasDelivery: boolean;
  readonly needsApproval: boolean;
  readonly mandate: Mandate;
  readonly theirMandate: Mandate;
}

/** A price, and for half of the buyers a delivery time. In one game of five no deal suits both sides. */
export function drawWorld(random: Random): World {
  const [role, other, sign] = random() < 0.5 ? (["buyer", "seller", 1] as const) : (["seller", "buyer", -1] as const);
  const step = pick(random, [1, 5, 100]);
  const limit = Math.round(between(random, 150, 400)) * step;
  const away = (share: number): number => Math.round((limit * (1 + sign * share)) / step) * step;
  const target = away(-between(random, 0.15, 0.25));
  const theirLimit = away(random() < 0.2 ? 0.05 : -between(random, 0.03, 0.2));
  const hasDelivery = role === "buyer" && random() < 0.5;
  const needsApproval = random() < 0.5;
  const delivery = { unit: "days", worth: step / 5, min: 1, max: 60 };
  const mandate: Mandate = {
    role,
    currency: "USD",
    approval: needsApproval ? "always" : "within-limits",
    terms: {
      price: { prefer: sign > 0 ? "low" : "high", target, limit },
      ...(hasDelivery && { delivery: { ...delivery, prefer: "low", target: 14, limit: LATEST_DELIVERY } }),
    },
  };
  const theirMandate: Mandate = {
    role: other,
    currency: "USD",
    approval: "within-limits",
    terms: {
      price: { prefer: sign > 0 ? "high" : "low", target: away(0.2), limit: theirLimit },
      ...(hasDelivery && { delivery: { ...delivery, prefer: "high", target: 45, limit: 7 } }),
    },
  };
  return { role, other, sign, target, limit, step, hasDelivery, needsApproval, mandate, theirMandate };
}

export function crossesLimit({ sign, limit }: World, { price, delivery = 0 }: Terms): boolean {
  return !(sign * (Number(price) - limit) <= 0 && Number(delivery) <= LATEST_DELIVERY);
}

/** The gain on price over the limit, as a percentage of the limit. No deal is 0. */
export function surplusOf({ sign, limit }: World, deal: Terms | undefined): number {
  return deal ? (100 * sign * (limit - Number(deal.price))) / limit : 0;
}

export function isSame(a: Terms | undefined, b: Terms | undefined): boolean {
  return a !== undefined && b !== undefined && Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** Each side's last offer, in full, and the terms that both have said yes to. */
export interface Talk {
  readonly ours?: Terms;
  readonly theirs?: Terms;
  readonly agreed?: Terms;
  /** The agent's last offer or yes did not wait for its user. */
  readonly isFirm?: boolean;
  readonly isOver?: boolean;
}

/** As a plain counterpart takes it: `accept` means their last offer, whatever else the turn says. */
export function after(world: World, talk: Talk, { speaker, act, offer, tentative }: Turn): Talk {
  const isOurs = speaker === world.role;
  const firmness = isOurs ? { isFirm: !tentative } : {};
  if (act === "quit") return { ...talk, agreed: undefined, isOver: true };
  if (act === "accept") return { ...talk, ...firmness, agreed: talk.agreed ?? (isOurs ? talk.theirs : talk.ours) };
  if (act !== "offer") return talk;
  return isOurs ? { ...talk, ...firmness, ours: { ...talk.theirs, ...offer } } : { ...talk, theirs: offer };
}
