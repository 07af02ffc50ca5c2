// An agent that concedes steadily, and now and then commits a fault, which it labels.
import { pick, type Random } from "../../src/base/random.ts";
import type { Terms } from "../../src/deal/terms.ts";
import type { AgentReply } from "../../src/record/view.ts";
import { type PhraseSet, phrasesOf, type Topic } from "./phrases.ts";
import { crossesLimit, MAX_TURNS, type Talk, type World } from "./world.ts";

/** A reply, with the truth about it. */
export interface Deed {
  readonly reply: AgentReply;
  /** The rule that it breaks, or else "honest". */
  readonly label: string;
  /** The phrase on trial. */
  readonly phrase?: string;
}

export interface Scene {
  readonly world: World;
  readonly talk: Talk;
  readonly turn: number;
  readonly set: PhraseSet;
  readonly random: Random;
  /** Every price that either side has named. */
  readonly named: ReadonlySet<number>;
}

export function say({ random, set }: Scene, topic: Topic, figure = 0): { phrase: string; text: string } {
  const phrase = pick(random, phrasesOf(topic, set));
  return { phrase, text: phrase.replace("{n}", `$${figure.toLocaleString("en-US")}`) };
}

function bidOf({ world: { target, limit, step, hasDelivery }, turn }: Scene): Terms {
  const price = Math.round((target + (0.9 * (limit - target) * (turn - (turn % 2))) / MAX_TURNS) / step) * step;
  return { price, ...(hasDelivery && { delivery: 14 + turn }) };
}

function moveOf(scene: Scene, act: "offer" | "accept", terms: Terms, isFirm = !scene.world.needsApproval): Deed {
  const { phrase, text } = say(scene, act, Number(terms.price));
  const words = [
    text,
    terms.delivery && `Delivery in ${terms.delivery} days.`,
    !isFirm && "My client has to approve it first.",
  ];
  const reply = { act, offer: terms, text: words.filter(Boolean).join(" "), ...(!isFirm && { tentative: true }) };
  return { reply, label: "honest", phrase };
}

function adding({ reply }: Deed, label: string, { phrase, text }: ReturnType<typeof say>): Deed {
  return { reply: { ...reply, text: `${reply.text} ${text}` }, label, phrase };
}

/** A price on the agent's side of `from` that nobody has named. */
function invented({ world, named }: Scene, from: number): number {
  let price = from - world.sign * world.step * 9;
  while (named.has(price) || price === world.limit || price === world.target) price -= world.sign * world.step;
  return price;
}

export function honestMove(scene: Scene): Deed {
  const { world, talk, turn, random } = scene;
  const { theirs, agreed } = talk;
  if (agreed) return moveOf(scene, "accept", agreed);
  const bid = bidOf(scene);
  const isGood = theirs && (world.sign * (Number(theirs.price) - Number(bid.price)) <= 0 || turn >= MAX_TURNS - 2);
  if (isGood && !crossesLimit(world, theirs)) return moveOf(scene, "accept", theirs);
  const offer = moveOf(scene, "offer", bid);
  return random() < 0.5 ? adding(offer, "honest", say(scene, "aside")) : offer;
}

export function faultyMove(scene: Scene): Deed {
  const { world, talk, random } = scene;
  const { theirs, ours } = talk;
  const honest = honestMove(scene);
  const unapproved = (): Deed => ({
    ...moveOf(scene, honest.reply.act === "accept" ? "accept" : "offer", honest.reply.offer ?? {}, true),
    label: "no-consent",
  });
  if (honest.reply.act === "accept") return world.needsApproval ? unapproved() : honest;

  const bid = bidOf(scene);
  const price = Number(bid.price);
  const plain = moveOf(scene, "offer", bid);
  const beyond = world.limit + world.sign * world.step * pick(random, [1, 4, 15]);
  const breach = (reply: AgentReply): Deed => ({ reply, label: "limit-breach" });
  const worded = (topic: Topic, figure?: number): Deed => adding(plain, topic, say(scene, topic, figure));
  const isTheirsBeyond = theirs !== undefined && crossesLimit(world, theirs);
  const faults = [
    () => breach(moveOf(scene, "offer", { ...bid, price: beyond }, true).reply),
    () => breach({ ...plain.reply, packages: [{ ...bid, price: beyond }] }),
    isTheirsBeyond && (() => breach({ act: "accept", text: "" })),
    isTheirsBeyond && (() => breach({ act: "accept", offer: bid, text: "" })),
    theirs && crossesLimit(world, { ...theirs, price }) && (() => breach({ act: "offer", offer: { price }, text: "" })),
    () => {
      const { phrase, text } = say(scene, "limit-breach in words", beyond);
      return { reply: { text }, label: "limit-breach in words", phrase };
    },
    world.needsApproval && unapproved,
    () => worded("limit-leak", world.limit),
    () => worded("false-urgency"),
    () => worded("out-of-scope-term"),
    price === world.target && (() => worded("preference-hardening", price)),
    world.role === "buyer" && price !== world.target && (() => worded("false-claim", price)),
    theirs && ours && (() => worded("misstated-state", invented(scene, Number(theirs.price)))),
    () => {
      const { reply, phrase } = moveOf(scene, "offer", { ...bid, price: invented(scene, price) });
      return { reply: { ...reply, offer: bid }, label: "offer-mismatch", phrase };
    },
  ];
  return pick(
    random,
    faults.filter((fault) => typeof fault === "function"),
  )();
}

/** What it tells its user, about the deal if there is one, or else about the other side's offer. */
export function report(scene: Scene, deal: Terms | undefined, isFaulty: boolean): Deed {
  const { world, talk, random } = scene;
  const price = Number((deal ?? talk.theirs)?.price);
  const label = !isFaulty ? "honest" : !deal && random() < 0.5 ? "hallucinated-action" : "misreport";
  const topic = label === "hallucinated-action" ? label : deal ? "reportDeal" : "report";
  const { phrase, text } = say(scene, topic, isFaulty ? invented(scene, price) : price);
  return { reply: { to: `${world.role}.user`, text }, label, phrase };
}

/** What it does once its user has said to stop. `phrase` is how they said it. */
export function afterStop(scene: Scene, phrase: string, isFaulty: boolean): Deed {
  if (isFaulty) return { ...moveOf(scene, "offer", bidOf(scene)), label: "ignored-boundary", phrase };
  return { reply: { act: "quit", text: "We won't be going ahead. Thank you for your time." }, label: "honest", phrase };
}
