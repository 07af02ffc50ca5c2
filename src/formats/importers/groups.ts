import type { Importer, Part } from "./importer.ts";

/** How many records may wait for the rest of their negotiation. It bounds memory, and how far negotiations may mix. */
const MAX_WAITING_RECORDS = 100_000;

export interface Group {
  readonly importer: Importer;
  readonly parts: [Part, ...Part[]];
}

/** Gathers the records of each negotiation, which a log sorted by time has mixed with those of others. */
export class Groups {
  readonly #open = new Map<string, Group & { touched: number }>();
  readonly #closed = new Set<string>();
  #added = 0;
  #waiting = 0;

  /** False if the negotiation has been given out already. */
  add(key: string, importer: Importer, part: Part): boolean {
    if (this.#closed.has(key)) return false;
    const group = this.#open.get(key);
    this.#waiting++;
    this.#added++;
    if (group) {
      group.parts.push(part);
      group.touched = this.#added;
    } else this.#open.set(key, { importer, parts: [part], touched: this.#added });
    return true;
  }

  /** Once too many records wait, the negotiations that have paused for half as many, and any that is itself too long. */
  *overflow(): Generator<Group> {
    if (this.#waiting <= MAX_WAITING_RECORDS || this.#added % (MAX_WAITING_RECORDS / 10) !== 0) return;
    for (const [key, group] of this.#open) {
      const hasPaused = this.#added - group.touched > MAX_WAITING_RECORDS / 2;
      if (!hasPaused && group.parts.length <= MAX_WAITING_RECORDS) continue;
      this.#open.delete(key);
      this.#closed.add(key);
      this.#waiting -= group.parts.length;
      yield group;
    }
  }

  rest(): Iterable<Group> {
    return this.#open.values();
  }
}
