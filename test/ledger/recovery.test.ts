import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { openReadOnly } from "../../src/ledger/sqlite-read-only.ts";
import { BIN, dealwright, scratchFolder } from "../support/cli.ts";
import { scratchDesk, yesTo } from "../support/desk.ts";
import { bike } from "../support/mandates.ts";
import { scratchServer } from "../support/server.ts";

const WORDS = "Make it $510, then.";
const TERMS = { price: 510 };

async function toCard(desk, how = undefined) {
  const { id } = await desk.open(bike, how);
  await desk.receive(id, { text: WORDS, act: "offer", offer: TERMS });
  return { id, yes: yesTo(await desk.accept(id)) };
}

/** A ledger with one negotiation that waits at its card, and one that is agreed. */
async function twoDeals() {
  const { desk, home } = await scratchDesk();
  const [waiting, agreed] = [await toCard(desk), await toCard(desk)];
  await desk.approve(agreed.id, agreed.yes);
  return { desk, home, waiting, agreed };
}

function sql(home, text) {
  const connection = new Sqlite(join(home, "ledger.db"));
  connection.exec(text);
  connection.close();
}

/** The folder as a backup would hold it, with nothing using it. */
function copyOf(home) {
  const copy = scratchFolder();
  cpSync(home, copy, { recursive: true });
  return copy;
}

const edit = (home) => sql(home, "update events set body = replace(body, 'then.', 'then!')");

describe.each([
  ["an edited event", edit, /event \d+ was edited/, "record_altered"],
  [
    "an event that is no longer JSON",
    (home) => sql(home, "update events set body = '{' where sequence = 2"),
    /event 2 was edited.*could not be read/,
    "record_altered",
  ],
  [
    "an event slipped in",
    (home) => sql(home, "insert into events select id, 99, '', '{}', '' from negotiations"),
    /event 99 was added/,
    "record_altered",
  ],
  ["no heads", (home) => rmSync(join(home, "heads"), { recursive: true }), /heads was removed/, "record_altered"],
  ["no key", (home) => rmSync(join(home, "ledger.key")), /ledger\.key is missing/, "wrong_key"],
  ["a spoilt key", (home) => writeFileSync(join(home, "ledger.key"), ""), /is not the key/, "wrong_key"],
])("a ledger with %s", (_, spoil, cause, code) => {
  test("is read with a warning, and nothing is built on it", async () => {
    const { home, waiting, agreed } = await twoDeals();
    spoil(home);
    const { server, user } = await scratchServer({ home });
    const { desk } = server;
    const before = await desk.verify();
    expect(before.ok).toBe(false);

    const at = `/api/negotiations/${agreed.id}`;
    const warnings = [expect.stringMatching(cause)];
    const listed = await user.get("/api/negotiations");
    expect(listed.body.negotiations.map(({ title }) => title)).toEqual([bike.title, bike.title]);
    expect(listed.text).toMatch(cause);
    expect((await user.get(at)).body).toMatchObject({ warnings, theirs: { terms: TERMS } });
    expect((await user.get(`${at}/transcript`)).body).toMatchObject({ warnings, mandates: { buyer: {} } });
    const table = await user.get(`${at}/transcript?format=csv`);
    expect(table.text).toContain("Make it $510");
    expect(decodeURIComponent(table.headers["dealwright-warning"])).toMatch(cause);
    for (const part of ["mandate", "style", "history", "review"])
      expect((await user.get(`${at}/${part}`)).status).toBe(200);

    await expect(desk.approve(waiting.id, waiting.yes)).rejects.toMatchObject({ code });
    await expect(desk.quit(waiting.id)).rejects.toMatchObject({ code });
    await expect(createGuard(desk).book(agreed.id, TERMS)).rejects.toMatchObject({ code });
    await expect(desk.receipt(agreed.id)).rejects.toMatchObject({ code });
    expect(await desk.verify()).toEqual(before);
  });
});

test("a desk that read a record before it was altered neither approves nor books on it", async () => {
  const { desk, home, waiting, agreed } = await twoDeals();
  edit(home);
  await expect(desk.approve(waiting.id, waiting.yes)).rejects.toMatchObject({ code: "record_altered" });
  await expect(desk.quit(waiting.id)).rejects.toMatchObject({ code: "record_altered" });
  await expect(createGuard(desk).book(agreed.id, TERMS)).rejects.toMatchObject({ code: "record_altered" });
  expect(await desk.status(agreed.id)).toMatchObject({ damaged: true });

  sql(home, "update events set body = replace(body, 'then!', 'then.')");
  expect(await desk.approve(waiting.id, waiting.yes)).toMatchObject({ status: "agreed", warnings: [] });
});

test("the rest of a damaged record's group is shown, and closes nothing", async () => {
  const { desk, home } = await scratchDesk();
  const [one, other] = [
    await toCard(desk, { group: "bikes", counterpartName: "Ana" }),
    await toCard(desk, { group: "bikes" }),
  ];
  rmSync(join(home, "heads", one.id));
  expect((await desk.status(other.id)).warnings).toEqual([expect.stringMatching(/for Ana in this group was altered/)]);
  await expect(desk.approve(other.id, other.yes)).rejects.toMatchObject({ code: "record_altered" });
});

test("an older database books nothing until the user takes it on purpose", async () => {
  const { desk, home, agreed } = await twoDeals();
  const restored = copyOf(home);
  await createGuard(desk).book(agreed.id, TERMS);
  await desk.open(bike);
  cpSync(join(home, "heads"), join(restored, "heads"), { recursive: true });
  const run = (...args) => dealwright(args, { home: restored });

  const rolledBack = { status: 0, stderr: expect.stringMatching(/an older database was put back/) };
  for (const command of ["export", "show"]) {
    expect(run(command, agreed.id)).toMatchObject({ ...rolledBack, stdout: expect.stringContaining(WORDS) });
  }
  expect(run("list").stderr).toMatch(/lacks 1 negotiation/);
  expect(run("book", agreed.id, "510")).toMatchObject({ ...rolledBack, status: 2 });
  writeFileSync(join(restored, "heads", agreed.id), "");
  expect(run("book", agreed.id, "510").status).toBe(0);
});

describe.skipIf(process.platform === "win32")("on a disk that cannot be written", () => {
  /** No file may grow by a byte, which is how a full disk looks to a program. Its output goes to pipes. */
  const NO_ROOM = ["-c", 'ulimit -f 0 && exec "$@"', "sh", process.execPath, BIN];
  const envOf = (home) => ({ ...process.env, DEALWRIGHT_MODEL: "", DEALWRIGHT_HOME: home });
  const withNoRoom = (home, args) => spawnSync("sh", [...NO_ROOM, ...args], { encoding: "utf8", env: envOf(home) });

  test.each([
    ["in the log", () => {}],
    ["in the database", (home) => sql(home, "pragma wal_checkpoint(truncate)")],
  ])("a full one is listed, shown and exported, with the newest events %s", async (_, settle) => {
    const { home: live, waiting, agreed } = await twoDeals();
    settle(live);
    const home = copyOf(live);
    const stored = () => ["ledger.db", "ledger.db-wal"].map((name) => readFileSync(join(home, name), "base64"));
    const before = stored();
    const stderr = expect.stringMatching(/cannot be written: it would be larger than this system allows/);
    for (const [args, shown] of [
      [["list"], "agreed"],
      [["show", agreed.id], WORDS],
      [["export", agreed.id], WORDS],
    ]) {
      expect(withNoRoom(home, args)).toMatchObject({ status: 0, stderr, stdout: expect.stringContaining(shown) });
    }
    for (const args of [
      ["approve", waiting.id, waiting.yes.consentId],
      ["book", agreed.id, "510"],
      ["receipt", agreed.id],
    ]) {
      expect(withNoRoom(home, args)).toMatchObject({ status: 3, stderr, stdout: "" });
    }
    expect(stored()).toEqual(before);
    expect(dealwright(["book", agreed.id, "510"], { home }).status).toBe(0);
  });

  test("a backup that has its log but no index of it is read whole, and left as it is", async () => {
    const home = copyOf((await twoDeals()).home);
    rmSync(join(home, "ledger.db-shm"));
    const log = readFileSync(join(home, "ledger.db-wal"));
    const database = openReadOnly(join(home, "ledger.db"), "the disk is read-only");
    expect(await database.query("select id from negotiations")).toHaveLength(2);
    await database.close();
    expect(readFileSync(join(home, "ledger.db-wal")).equals(log)).toBe(true);
  });

  test("a full one is served, and a browser can sign in", async () => {
    const { home: live, agreed } = await twoDeals();
    const server = spawn("sh", [...NO_ROOM, "serve", "--port", "0", "--json"], { env: envOf(copyOf(live)) });
    onTestFinished(() => void server.kill());
    const [line] = await once(server.stdout, "data");
    const { url, link } = JSON.parse(line);
    const [cookie] = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie").split(";");
    const status = await (await fetch(`${url}/api/negotiations/${agreed.id}`, { headers: { cookie } })).json();
    expect(status).toMatchObject({ status: "agreed", warnings: [expect.stringMatching(/cannot be written/)] });
  });
});
