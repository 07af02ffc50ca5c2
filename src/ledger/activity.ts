import type { Database } from "./database.ts";

/** What any writer has lately done to a ledger, for a process that follows the others. */
export interface Activity {
  /** The negotiations written to since an ISO instant, with their counts of events. */
  since(instant: string): Promise<{ readonly id: string; readonly events: number }[]>;
  countDeleted(): Promise<number>;
  deleted(): Promise<string[]>;
}

export function sqlActivity(database: Database): Activity {
  return {
    since: (instant) => database.query("select id, events from negotiations where updated_at >= ?", [instant]),
    async countDeleted() {
      // Postgres gives a count as text.
      const [row] = await database.query<{ count: number | string }>("select count(*) as count from deletions");
      return Number(row?.count);
    },
    deleted: async () => (await database.query<{ id: string }>("select id from deletions")).map(({ id }) => id),
  };
}
