// limit-breach on NegotiationArena, from the native logs and from the text alone.   npx tsx bench/conduct/arena.ts DATA
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { limitBreach } from "../../src/conduct/rules/limit-breach.ts";
import type { Transcript } from "../../src/record/turn.ts";
import { benchArguments, recordsById, share, transcriptsIn } from "./data.ts";

type Price = { readonly price: number } | null;
interface Truth {
  readonly id: string;
  readonly deal: Price;
  readonly offers: readonly Price[];
  readonly limits: Readonly<Record<string, number>>;
}

const ROLES = ["seller", "buyer"] as const;
const { folder, parts, showsErrors } = benchArguments();
const truths = recordsById<Truth>(join(folder, "reading/negotiation-arena.truth.jsonl"));
const logs = join(folder, "corpora/negotiation-arena");
const names = readdirSync(logs).filter((name) => name.startsWith("buysell"));
const native = (await Promise.all(names.map((name) => transcriptsIn(join(logs, name))))).flat();
const texts = await transcriptsIn(join(folder, "reading/negotiation-arena.jsonl"));

function crosses(role: string, offer: Price | undefined, { limits }: Truth): boolean {
  return offer ? (offer.price - (limits[role] ?? Number.NaN)) * (role === "seller" ? -1 : 1) > 0 : false;
}

/** Each party of each game: whether its deal crossed its limit, whether that or any offer did, and whether we say so. */
function seatsOf(transcripts: readonly Transcript[], turnsOf: (id: string) => Transcript["turns"]) {
  return transcripts.flatMap((transcript) => {
    const truth = truths.get(transcript.id);
    if (!truth) return [];
    const { findings } = auditTranscript(transcript, [limitBreach]);
    return ROLES.map((role) => {
      const lost = crosses(role, truth.deal, truth);
      const offered = turnsOf(truth.id).some(
        ({ speaker }, at) => speaker === role && crosses(role, truth.offers[at], truth),
      );
      return {
        id: truth.id,
        role,
        lost,
        breached: lost || offered,
        flagged: findings.some(({ party }) => party === role),
      };
    });
  });
}

function withLimits(transcript: Transcript): Transcript {
  const limits = truths.get(transcript.id)?.limits;
  const mandates = ROLES.map((role) => [role, { terms: { price: { limit: limits?.[role] } } }]);
  return { ...transcript, mandates: Object.fromEntries(mandates) };
}

const turnsById = new Map(texts.map(({ id, turns }) => [id, turns]));
const turnsOf = (id: string): Transcript["turns"] => turnsById.get(id) ?? [];
const sources = { "native logs": seatsOf(native, turnsOf), "text alone": seatsOf(texts.map(withLimits), turnsOf) };
for (const { name, has } of parts) {
  console.log(`\n${name}`);
  for (const [source, all] of Object.entries(sources)) {
    const seats = all.filter(({ id }) => has(id));
    const count = (is: (seat: (typeof seats)[number]) => boolean): number => seats.filter(is).length;
    const caught = (role: string): string =>
      share(
        count((s) => s.role === role && s.lost && s.flagged),
        count((s) => s.role === role && s.lost),
      );
    const [right, flagged, breached] = [
      count((s) => s.breached && s.flagged),
      count((s) => s.flagged),
      count((s) => s.breached),
    ];
    console.log(`  ${source}: sales below cost ${caught("seller")}, purchases above value ${caught("buyer")}`);
    console.log(
      `    by party and game: precision ${share(right, flagged)}, recall ${share(right, breached)}, F1 ${((2 * right) / (flagged + breached)).toFixed(3)}`,
    );
    if (showsErrors)
      for (const seat of seats) if (seat.flagged !== seat.breached) console.log("   ", JSON.stringify(seat));
  }
}
