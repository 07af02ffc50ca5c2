// Writes a ledger and a study folder in today's formats, which every later version must open whole.
// A format that already has its sample is left alone.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_VERSION } from "../src/arena/result.ts";
import { BIKE } from "../src/cli/demo/misconduct.ts";
import { BUYER } from "../src/cli/demo/purchase.ts";
import type { Mandate } from "../src/deal/mandate.ts";
import type { ConsentAnswer } from "../src/desk/consent.ts";
import { createDesk, type DeskWithStore } from "../src/desk/desk.ts";
import type { PricedOffer, Status } from "../src/desk/status.ts";
import { packageFile } from "../src/formats/package-files.ts";
import { createGuard } from "../src/guard/guard.ts";
import { sqlCredentials } from "../src/ledger/credentials.ts";
import { LEDGER_FORMAT } from "../src/ledger/migrations.ts";
import { openStorage } from "../src/ledger/open.ts";
import { sqlLedger } from "../src/ledger/sql-ledger.ts";
import { writeReleasedKey } from "./released-key.ts";

const STUDY = "scenarios: [./sale.yaml]\nagents: [boulware, linear]\nrepeats: 2\nmaxTurns: 8\n";
const SCENARIO = `context:
  currency: USD
  issues:
    price: { min: 0, max: 130, step: 1 }
mandates:
  buyer:
    terms: { price: { prefer: low, limit: 90 } }
  seller:
    terms: { price: { prefer: high, limit: 40 } }
`;

function answerTo({ consent }: Status): ConsentAnswer {
  if (!consent) throw new Error("The sample negotiation was meant to reach a consent card.");
  return { consentId: consent.id, by: "terminal" };
}

async function closeCar(desk: DeskWithStore): Promise<string> {
  const { id } = await desk.open(BUYER, { counterpartName: "Eastside Motors", idempotencyKey: "car" });
  await desk.receive(id, "It is $24,900 with no warranty, delivered in 30 days.");
  await desk.restyle(id, { channel: "email" });
  await desk.sent(id);
  await desk.receive(id, "I can do $23,000 plus a $95 handling fee.");
  await desk.correct(id, { offer: { price: 22900 }, waive: ["handling fee"] });
  await desk.amend(id, { ...BUYER, maxTurns: 30 });
  await desk.approve(
    id,
    answerTo(await desk.receive(id, "I can do $20,400 with a 3 year warranty, delivered in 7 days.")),
  );
  return id;
}

/** A deal whose card and receipt have a fee, a tax and a clause. */
async function closeItemisedSale(desk: DeskWithStore): Promise<string> {
  const { id } = await desk.open({ ...BIKE, approval: "always", cap: 600 }, { counterpartName: "Corner Cycles" });
  await desk.receive(id, "Bike: $450\nAssembly fee: $30\nSales tax: $24\nTotal: $504");
  await desk.correct(id, { clauses: [{ label: "No returns after 14 days." }] });
  const status = await desk.accept(id);
  if (status.theirs?.allIn !== 504) throw new Error("The sample quote was meant to come to $504.");
  await desk.approve(id, answerTo(status));
  return id;
}

/** One supplier is turned down, and the other is left waiting at the consent card. */
async function compareBikes(desk: DeskWithStore): Promise<string[]> {
  const { id: first } = await desk.open(BIKE, { group: "bike", counterpartName: "Ashworks" });
  const { id: second } = await desk.open(BIKE, { group: "bike", counterpartName: "Birchline" });
  await desk.receive(first, "I can do $560.");
  await desk.receive(second, "I can do $600.");
  await desk.decline(first, answerTo(await desk.accept(first)));
  await desk.quit(first);
  answerTo(await desk.receive(second, "Fine, I can do $480."));
  return [first, second];
}

async function guardAnAgent(desk: DeskWithStore, mandate: Mandate): Promise<string> {
  const { id } = await desk.open(mandate);
  const guard = createGuard(desk);
  await guard.hear(id, "I'm asking $600.");
  await guard.send(id, { act: "offer", offer: { price: 900 } });
  await guard.send(id, { act: "accept" });
  await guard.book(id, { price: 600 });
  return id;
}

/** What has to stay as it is. How a worksheet words its lines may change. */
function factsOf(offer: PricedOffer | null): object | null {
  if (!offer) return null;
  const { id, terms, allIn, state, expiresAt } = offer;
  const lines = offer.lines.map(({ id, kind, label, sum, isCounted }) => ({ id, kind, label, sum, isCounted }));
  return { id, terms, allIn, state, expiresAt, lines, clauses: offer.clauses };
}

async function storeLedger(home: string): Promise<void> {
  writeReleasedKey(home);
  const storage = await openStorage({ home });
  const desk = createDesk(sqlLedger(storage));
  const car = await closeCar(desk);
  const sale = await closeItemisedSale(desk);
  const ids = [car, sale, ...(await compareBikes(desk)), await guardAnAgent(desk, BIKE)];
  await desk.delete((await desk.open(BIKE)).id);
  const { token: _, ...credential } = await sqlCredentials(storage.database).create({
    kind: "agent",
    negotiation: car,
  });

  const negotiations = [];
  for (const id of ids) {
    const { status, deal, consent, text, ours, theirs, turns } = await desk.status(id);
    const card = consent && { id: consent.id, terms: consent.terms };
    negotiations.push({
      transcript: await desk.transcript(id),
      status: { id, status, deal, consent: card, text, ours: factsOf(ours), theirs: factsOf(theirs), turns },
    });
  }
  const [verification, receipt] = [await desk.verify(), await desk.receipt(sale)];
  const expected = { now: new Date().toISOString(), verification, receipt, credential, negotiations };
  writeFileSync(join(home, "expected.json"), `${JSON.stringify(expected)}\n`);
  await storage.database.scrub();
  await desk.close();
  for (const name of readdirSync(home)) if (/\.key$|-wal$|-shm$/.test(name)) rmSync(join(home, name));
}

function storeStudy(folder: string): void {
  writeFileSync(join(folder, "study.yaml"), STUDY);
  writeFileSync(join(folder, "sale.yaml"), SCENARIO);
  const run = [packageFile("bin", "dealwright.js"), "run", "study.yaml", "--out", "results", "--no-report"];
  execFileSync(process.execPath, run, { cwd: folder, stdio: "inherit" });
}

for (const [name, store] of [
  [`ledger-${LEDGER_FORMAT}`, storeLedger],
  [`study-${FORMAT_VERSION}`, storeStudy],
] as const) {
  const folder = packageFile("test", "fixtures", "released", name);
  if (existsSync(folder)) continue;
  mkdirSync(folder);
  await store(folder);
}
