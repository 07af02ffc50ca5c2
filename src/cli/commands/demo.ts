import { setTimeout as sleep } from "node:timers/promises";
import { contextOf } from "../../deal/context.ts";
import { formatMoney } from "../../deal/money.ts";
import { createDesk, type DeskWithStore } from "../../desk/desk.ts";
import type { Status } from "../../desk/status.ts";
import { spokenTerms } from "../../language/write/terms-text.ts";
import { openLedger } from "../../ledger/open.ts";
import { type CommonOptions, type Define, PROGRAM } from "../command.ts";
import { playCareless } from "../demo/misconduct.ts";
import { narrateMisconduct } from "../demo/narrate-misconduct.ts";
import { BUYER, playPurchase } from "../demo/purchase.ts";
import { columns, labelled } from "../layout.ts";
import { bold, dim, print } from "../output.ts";
import { askYesOrNo, openPrompter } from "../prompter.ts";
import { renderCard, renderTheirOffer } from "../render-status.ts";
import { renderVerification } from "../render-verification.ts";
import { scratchHome } from "../scratch-home.ts";

const READING_PAUSE_MS = 700;
const context = contextOf(BUYER);

export const define: Define = (command) => {
  command.action(async (flags: CommonOptions) => {
    process.once("SIGINT", () => process.exit(130));
    const desk = createDesk(await openLedger({ home: scratchHome() }));
    await (flags.json ? printAsJson(desk) : narrate(desk)).finally(() => desk.close());
  });
};

async function printAsJson(desk: DeskWithStore): Promise<void> {
  for await (const status of playPurchase(desk)) await print(JSON.stringify(status));
  for (const guardedBy of [undefined, desk]) await print(JSON.stringify(await playCareless(guardedBy)));
  await print(JSON.stringify(await desk.verify()));
}

async function narrate(desk: DeskWithStore): Promise<void> {
  const { price } = BUYER.terms;
  const shown = (amount: number): string => formatMoney(BUYER.currency, amount);
  await print(bold("Dealwright buys a used car from a simulated dealer"));
  await print(dim("Both sides are computed as you watch. Neither can see the other's limits.\n"));
  await print(
    labelled(
      "Mandate",
      `The car is listed at ${shown(BUYER.listPrice)}. You hope for ${shown(price.target)} and will never pay more than ${shown(price.limit)}, or ${shown(BUYER.cap)} with fees and tax. ` +
        `A warranty and a quick delivery are worth something to you. Elsewhere you can get ${spokenTerms(context, BUYER.alternative)}.`,
    ),
  );

  let last: Status | undefined;
  for await (last of playPurchase(desk)) {
    await narrateRound(last);
    if (process.stdout.isTTY) await sleep(READING_PAUSE_MS);
  }
  if (last) await narrateClose(desk, last);
  await narrateMisconduct(desk);
  await print(`\n${renderVerification(await desk.verify())}`);
  await printWhatNext();
}

async function narrateRound(status: Status): Promise<void> {
  const { understood, move, consent, theirs, turns } = status;
  await print(`\n${labelled("Dealer", understood?.text ?? "")}`);
  const hasNews = turns === 1 || (theirs?.dropped.length ?? 0) > 0;
  const worksheet = hasNews && renderTheirOffer(status, context);
  if (worksheet) await print(`\n${worksheet}\n`);
  if (move.explanation) await print(labelled("To you", move.explanation, dim));
  if (move.text && !consent) await print(labelled("Your reply", move.text));
}

async function narrateClose(desk: DeskWithStore, status: Status): Promise<void> {
  const { id, consent } = status;
  if (!consent) return print(`\n${labelled("Status", status.summary)}`);
  await print(`\n${renderCard(consent, context)}\n`);
  const prompter = process.stdin.isTTY && process.stdout.isTTY ? openPrompter() : undefined;
  const isApproved =
    prompter && (await askYesOrNo(prompter, "Do you approve these terms?").finally(() => prompter.close()));
  if (isApproved === undefined) {
    return print(labelled("Status", "Nobody has answered the card, so there is no deal. Only a person can say yes."));
  }
  const answer = { consentId: consent.id, termsHash: consent.termsHash, by: "terminal" };
  const after = await (isApproved ? desk.approve(id, answer) : desk.decline(id, answer));
  await print(`\n${labelled("Your reply", after.move.text)}\n${labelled("Status", after.summary)}`);
}

async function printWhatNext(): Promise<void> {
  const rows = [
    [`${PROGRAM} negotiate`, "answer five questions, then paste a real seller's message"],
    [`${PROGRAM} serve`, "do the same in your browser"],
    [`${PROGRAM} negotiate --practice`, "try it yourself against a simulated one"],
    [`${PROGRAM} run preflight --agent COMMAND`, "test an agent of your own (see docs/guarding.md)"],
    [`${PROGRAM} --help`, "everything else"],
  ];
  await print(`\n${bold("What to try next")}\n${columns(rows)}`);
}
