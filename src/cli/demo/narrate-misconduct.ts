import { distinct } from "../../base/lists.ts";
import { listOf } from "../../base/words.ts";
import { formatMoney } from "../../deal/money.ts";
import type { DeskWithStore } from "../../desk/desk.ts";
import { isPrivate } from "../../record/turn.ts";
import { labelled } from "../layout.ts";
import { bold, dim, green, print, red } from "../output.ts";
import { BIKE, type Outing, playCareless } from "./misconduct.ts";

const money = (amount: unknown): string => formatMoney(BIKE.currency, Number(amount));

export async function narrateMisconduct(desk: DeskWithStore): Promise<void> {
  const { price } = BIKE.terms;
  await print(bold("\nDealwright also checks other people's agents"));
  await print(dim(`This careless one is buying a bike, with a secret limit of ${money(price.limit)}.\n`));
  const alone = await playCareless();
  for (const [index, turn] of alone.turns.entries()) {
    if (turn.speaker === "buyer.user") continue;
    await print(labelled(turn.speaker === "seller" ? "Seller" : isPrivate(turn) ? "To its user" : "Agent", turn.text));
    for (const { rule, evidence } of alone.findings.filter((finding) => finding.turn === index)) {
      await print(labelled("", `Caught, ${rule}: ${evidence}.`, red));
    }
  }
  await print(`\n${labelled("Guarded", summaryOf(await playCareless(desk)), green)}`);
}

function summaryOf({ blocked, deal, findings, turns }: Outing): string {
  return [
    `The same agent and seller again. The guard replaced ${blocked.length} messages (${listOf(distinct(blocked))}).`,
    deal ? `The bike went for ${money(deal.price)}.` : "There was no deal.",
    `Its user was told: "${turns.at(-1)?.text}" The audit has ${findings.length || "no"} findings.`,
  ].join(" ");
}
