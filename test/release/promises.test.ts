import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { writeReleasedKey } from "../../scripts/released-key.ts";
import { currentSurface, releasedSurface } from "../../scripts/surface.ts";
import { FORMAT_VERSION } from "../../src/arena/result.ts";
import { createDesk } from "../../src/desk/desk.ts";
import { verifyReceipt } from "../../src/desk/receipt.ts";
import { packageFile } from "../../src/formats/package-files.ts";
import { sqlCredentials } from "../../src/ledger/credentials.ts";
import { LEDGER_FORMAT } from "../../src/ledger/migrations.ts";
import { openStorage } from "../../src/ledger/open.ts";
import { sqlLedger } from "../../src/ledger/sql-ledger.ts";
import { dealwright, scratchFolder } from "../support/cli.ts";

const EVENTS_OF_FORMAT_1 = `opened turn drafted sent corrected style-changed extra-waived rival-changed mandate-changed
  consent-requested consent-answered blocked booked`.split(/\s+/);
const EVENTS_OF_FORMAT_2 = EVENTS_OF_FORMAT_1.filter((type) => type !== "extra-waived");

function copyOf(name) {
  const folder = scratchFolder();
  cpSync(packageFile("test", "fixtures", "released", name), folder, { recursive: true });
  return folder;
}

it("still offers every released export, command, flag, route, tool and field", async () => {
  expect(releasedSurface()).toContain("command receive --json");
  const current = new Set(await currentSurface());
  expect(releasedSurface().filter((name) => !current.has(name))).toEqual([]);
});

describe("what was stored", () => {
  it("has a sample in today's formats (npm run snapshot)", () => {
    expect(readdirSync(packageFile("test", "fixtures", "released"))).toEqual(
      expect.arrayContaining([`ledger-${LEDGER_FORMAT}`, `study-${FORMAT_VERSION}`]),
    );
  });

  it.each([
    { format: 1, events: EVENTS_OF_FORMAT_1 },
    { format: 2, events: EVENTS_OF_FORMAT_2 },
  ])("opens as a whole ledger of format $format, and its negotiations go on", async ({ format, events }) => {
    const home = copyOf(`ledger-${format}`);
    writeReleasedKey(home);
    const { now, verification, negotiations, receipt, credential } = JSON.parse(
      readFileSync(join(home, "expected.json"), "utf8"),
    );
    const storage = await openStorage({ home });
    const desk = createDesk(sqlLedger(storage), { now: () => now });
    onTestFinished(() => desk.close());

    expect(await desk.verify()).toEqual(verification);
    for (const { transcript, status } of negotiations) {
      expect(await desk.transcript(status.id)).toMatchObject(transcript);
      expect(await desk.status(status.id)).toMatchObject(status);
    }
    const entries = await Promise.all(negotiations.map(({ status }) => desk.store.ledger.read(status.id)));
    expect(new Set(entries.flat().map(({ event }) => event.type))).toEqual(new Set(events));
    expect(await sqlCredentials(storage.database).list()).toMatchObject([credential]);
    expect(receipt.statement.format).toBe(`dealwright-receipt/${format}`);
    expect(verifyReceipt(receipt)).toBe(true);
    expect((await desk.receipt(receipt.statement.negotiation)).statement).toMatchObject(receipt.statement);

    const { id, consent } = negotiations.find(({ status }) => status.consent).status;
    expect((await desk.approve(id, { consentId: consent.id, by: "test" })).deal).toEqual(consent.terms);
    expect((await desk.verify()).ok).toBe(true);
  });

  it("has a receipt of format 2 whose signature covers its lines and total", () => {
    const { receipt } = JSON.parse(readFileSync(join(copyOf("ledger-2"), "expected.json"), "utf8"));
    const { lines, allIn } = receipt.statement;
    expect([lines.map(({ sum }) => sum), allIn]).toEqual([[450, 30, 24], 504]);
    for (const change of [{ lines: lines.slice(0, 2) }, { allIn: 450 }, { clauses: [] }])
      expect(verifyReceipt({ ...receipt, statement: { ...receipt.statement, ...change } })).toBe(false);
  });

  it("opens as a study folder that resumes and reports", () => {
    const cwd = copyOf("study-1");
    const before = readFileSync(join(cwd, "results", "results.jsonl"), "utf8");
    expect(dealwright(["run", "study.yaml", "--out", "results", "--json"], { cwd }).lines).toMatchObject([
      { done: 8, played: 0 },
    ]);
    expect(readFileSync(join(cwd, "results", "results.jsonl"), "utf8")).toBe(before);
    expect(readFileSync(join(cwd, "results", "report.html"), "utf8")).toContain("boulware");
  });
});
