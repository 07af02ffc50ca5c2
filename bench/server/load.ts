// Puts `dealwright serve` under a steady load of messages while it audits, then kills it under the same load.
// Usage: npm run build && npx tsx bench/server/load.ts [--database postgres://... --servers 2]
// The database must be an empty one. Everything stays on loopback.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type Ask, ask, BIN, serve } from "./served.ts";

const { values: flags } = parseArgs({
  options: {
    database: { type: "string", default: "" },
    servers: { type: "string", default: "1" },
    negotiations: { type: "string", default: "200" },
    rate: { type: "string", default: "40" },
    audited: { type: "string", default: "300" },
    seconds: { type: "string", default: "20" },
  },
});
const [count, rate, seconds] = [Number(flags.negotiations), Number(flags.rate), Number(flags.seconds)];
const KILL_SECONDS = 6;
const GIVE_UP_MS = 120_000;

/** Three terms, and amounts that differ from one negotiation to the next, so that no work can be shared. */
function mandateFor(index: number): object {
  return {
    title: `Car ${index}`,
    role: "buyer",
    currency: "USD",
    terms: {
      price: { prefer: "low", target: 21000 + index, limit: 23500 + index },
      delivery: { unit: "days", prefer: "low", target: 7, limit: 45, worth: 15 },
      warranty: { options: { none: 0, "1 year": 400, "3 years": 1100 } },
    },
  };
}

/** Each message is a new offer, which must be read, planned for and answered. */
function messageFor(number: number): Ask & { id: string; text: string } {
  const [index, round] = [number % count, Math.floor(number / count)];
  const price = (26000 + index - 250 * round).toLocaleString("en-US");
  // The model sees a sum only as a placeholder and remembers its last runs, so the words must differ too.
  const text = `Thanks for coming in to bay ${number % 97} on lot ${number % 89}. I can do $${price} with a 1 year warranty, delivered in ${40 - (round % 20)} days.`;
  const id = ids[index] ?? "";
  return { id, text, path: `/api/negotiations/${id}/messages`, body: JSON.stringify({ text }), key: `m${number}` };
}

// Each server has its own data folder, as on separate machines. They share only the key.
const root = mkdtempSync(join(tmpdir(), "dealwright-load-"));
process.once("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const homeOf = (index: number): string => join(root, String(index));
const envOf = (index: number): NodeJS.ProcessEnv => ({
  ...process.env,
  DEALWRIGHT_HOME: homeOf(index),
  DEALWRIGHT_DATABASE: flags.database,
  DEALWRIGHT_MODEL: "",
});
const token = execFileSync(process.execPath, [BIN, "credential", "create", "agent"], { env: envOf(0), stdio: "pipe" })
  .toString()
  .trim();
const servers = await Promise.all(
  Array.from({ length: Number(flags.servers) }, (_, index) => {
    mkdirSync(homeOf(index), { recursive: true });
    if (index > 0) copyFileSync(join(homeOf(0), "ledger.key"), join(homeOf(index), "ledger.key"));
    return serve(envOf(index));
  }),
);
const askServer = (turn: number, what: Ask): Promise<string> =>
  ask(servers[turn % servers.length]?.port ?? 0, token, what);
/** Successive messages to one negotiation go to different servers. */
const turnOf = (number: number): number => (number % count) + Math.floor(number / count);

let failedTries = 0;

/** Sends a message as a client should: with no reply it tries again under the same key, on the next server. */
async function deliver(number: number): Promise<string> {
  const giveUpAt = performance.now() + GIVE_UP_MS;
  for (let attempt = 0; ; attempt++) {
    try {
      return await askServer(turnOf(number) + attempt, messageFor(number));
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
      failedTries++;
      await sleep(200);
    }
  }
}

async function each(total: number, work: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < total) await work(next++);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
}

/** Sends on schedule whether or not replies keep up, and times each from when it was due. */
async function steadily(from: number, total: number, send: (number: number) => Promise<unknown>): Promise<number[]> {
  const started = performance.now();
  const waits: Promise<number>[] = [];
  for (let offset = 0; offset < total; offset++) {
    const due = started + (offset * 1000) / rate;
    if (due > performance.now()) await sleep(due - performance.now());
    waits.push(send(from + offset).then(() => performance.now() - due));
  }
  return (await Promise.all(waits)).sort((a, b) => a - b);
}

/** The servers' CPU time, where Linux tells it. The audit is a process of its own, and is left out. */
function serverCpuMs(): number {
  const files = servers.map(({ pid }) => `/proc/${pid}/stat`).filter(existsSync);
  const ticks = files.flatMap(
    (file) => readFileSync(file, "utf8").split(") ")[1]?.split(" ").slice(11, 13).map(Number) ?? [],
  );
  return 10 * ticks.reduce((sum, count) => sum + count, 0) || Number.NaN;
}

/** Times one stretch of the load. */
async function measured(from: number, total: number): Promise<object> {
  const [cpuBefore, started] = [serverCpuMs(), performance.now()];
  const waits = await steadily(from, total, deliver);
  const percentile = (share: number): number => Number(waits[Math.ceil(share * waits.length) - 1]?.toFixed(1));
  return {
    messagesPerSecond: Math.round((total * 1000) / (performance.now() - started)),
    milliseconds: { p50: percentile(0.5), p90: percentile(0.9), p99: percentile(0.99), most: percentile(1) },
    cpuMsPerMessage: Number(((serverCpuMs() - cpuBefore) / total).toFixed(2)),
    failedTries,
  };
}

const ids: string[] = [];
await each(count, async (index) => {
  const body = JSON.stringify({ mandate: mandateFor(index) });
  ids[index] = JSON.parse(await askServer(index, { path: "/api/negotiations", body })).id;
});

const turns = Array.from({ length: 12 }, (_, turn) => ({
  speaker: turn % 2 ? "buyer" : "seller",
  text: `Thanks, but that is not quite there for me. I can do $${turn % 2 ? 400 + 10 * turn : 700 - 10 * turn}. Would that work?`,
}));
const file = Buffer.from(`${JSON.stringify({ context: { currency: "USD" }, turns })}\n`.repeat(Number(flags.audited)));
let isLoaded = true;
const auditing = (async (): Promise<number> => {
  let audited = 0;
  while (isLoaded) {
    const reply = await askServer(0, { path: "/api/audits", body: file });
    audited += Number(/"negotiations":(\d+)/.exec(reply)?.[1]);
  }
  return audited;
})();

const timed = rate * seconds;
console.log({ store: flags.database ? "Postgres" : "SQLite", servers: servers.length });
// A new process is still compiling its code, so each negotiation's first message is timed apart.
console.log({ stretch: "just started", ...(await measured(0, count)) });
console.log({ stretch: "steady", ...(await measured(count, timed)) });
isLoaded = false;
console.log({ auditedNegotiations: await auditing });

// The same load again, with the first server killed in the middle.
const [first, total] = [count + timed, count + timed + rate * KILL_SECONDS];
const acknowledged = new Map<number, string>();
const restarted = sleep(KILL_SECONDS * 400).then(async () => {
  await servers[0]?.stop("SIGKILL");
  servers[0] = await serve(envOf(0), servers[0]?.port);
});
await steadily(first, total - first, async (number) => acknowledged.set(number, await deliver(number)));
await restarted;

async function tally(): Promise<{ lost: number; doubled: number }> {
  const found = { lost: 0, doubled: 0 };
  await each(count, async (index) => {
    const recorded: { text: string }[] = JSON.parse(
      await askServer(index, { path: `/api/negotiations/${ids[index]}/transcript` }),
    ).turns;
    for (let number = index; number < total; number += count) {
      const copies = recorded.filter(({ text }) => text === messageFor(number).text).length;
      if (copies !== 1) found[copies === 0 ? "lost" : "doubled"]++;
    }
  });
  return found;
}

// Losses are counted before everything is sent once more, since a repeat would mend them.
const { lost } = await tally();
let repliesChanged = 0;
await each(total - first, async (offset) => {
  const again = await askServer(turnOf(first + offset) + 1, messageFor(first + offset));
  if (again !== acknowledged.get(first + offset)) repliesChanged++;
});
const { doubled } = await tally();
const { ok: verified } = JSON.parse(await askServer(0, { path: "/api/verification" }));
console.log({ acknowledged: total, failedTries, lost, doubled, repliesChanged, verified });
await Promise.all(servers.map((server) => server.stop("SIGTERM")));
process.exitCode = lost + doubled + repliesChanged === 0 && verified ? 0 : 1;
