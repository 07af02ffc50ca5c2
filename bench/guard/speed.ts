// The time that the guard adds to a message, with and without the ledger's durable write.
// Usage: npx tsx bench/guard/speed.ts [--games 30]
import { parseArgs } from "node:util";
import type { DeskWithStore } from "../../src/desk/desk.ts";
import { createGuard } from "../../src/guard/guard.ts";
import type { Turn } from "../../src/record/turn.ts";
import { deskInMemory, deskOnDisk } from "./desks.ts";
import { type Outcome, play } from "./play.ts";

const WARM_UP_GAMES = 10;
const { values } = parseArgs({ options: { games: { type: "string", default: "30" } } });
const samples = new Map<string, number[]>();

function note(name: string, milliseconds: number): void {
  if (!samples.has(name)) samples.set(name, []);
  samples.get(name)?.push(milliseconds);
}

/** The clock also counts waits for the disk and for a core. CPU time also counts the runtime's other threads. */
async function timed(name: string, work: () => Promise<unknown>): Promise<void> {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  await work();
  note(`${name}, clock`, performance.now() - start);
  const { user, system } = process.cpuUsage(cpu);
  note(`${name}, CPU`, (user + system) / 1000);
}

/** Replays the messages of a guarded game. `send` is one check; `wrap` also takes in the request's new turns. */
async function replay(
  ledger: string,
  deskOf: () => DeskWithStore,
  { mandate, turns }: Outcome,
  seed: number,
): Promise<void> {
  const isOurs = ({ speaker }: Turn): boolean => speaker === mandate.role;
  const desk = deskOf();
  const guard = createGuard(desk, { tries: 1 });
  const { id } = await desk.open(mandate);
  for (const turn of turns) {
    if (isOurs(turn)) await timed(`send, ${ledger}`, () => guard.send(id, turn));
    else
      await (turn.speaker.endsWith(".user")
        ? guard.hearUser(id, turn.text)
        : guard.hear(id, { ...turn, reading: undefined }));
  }
  const wrapper = createGuard(deskOf(), { mandate, tries: 1 });
  for (const [index, turn] of turns.entries()) {
    const request = { id: `game-${seed}`, you: mandate.role, mandate, turns: turns.slice(0, index) };
    if (isOurs(turn)) await timed(`wrap, ${ledger}`, () => wrapper.wrap(() => turn)(request));
  }
}

// The games are played first, so that collecting the players' garbage is not charged to the guard.
const games: Outcome[] = [];
for (let seed = 0; seed < WARM_UP_GAMES + Number(values.games); seed++) {
  games.push(await play({ seed, set: "held", faultRate: 0.35, desk: deskInMemory() }));
}
const disk = await deskOnDisk();
for (const [seed, game] of games.entries()) {
  if (seed === WARM_UP_GAMES) samples.clear();
  await replay("no write", deskInMemory, game, seed);
  if (seed >= 0.8 * WARM_UP_GAMES) await replay("SQLite", () => disk, game, seed);
}
await disk.close();

const rows = [...samples].map(([name, times]) => {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(2));
  return [name, { messages: times.length, "median ms": at(0.5), "p90 ms": at(0.9), "p99 ms": at(0.99) }];
});
console.table(Object.fromEntries(rows));
