import { setImmediate } from "node:timers/promises";
import { InputError } from "../base/errors.ts";
import type { Database } from "./database.ts";
import { deletionStatement, type EventRow, findDamage, type NegotiationRow } from "./hash-chain.ts";
import type { Damage, Verification } from "./ledger.ts";
import type { Signer } from "./signing.ts";
import type { Witness } from "./witness.ts";

/** The three places that a ledger lives in. */
export interface Storage {
  readonly database: Database;
  readonly witness: Witness;
  /** Undefined if the key file is missing, or is not the key that signed this database. */
  readonly signer: Signer | undefined;
  readonly keyFile: string;
}

export interface IntactChain {
  readonly head: NegotiationRow;
  readonly rows: readonly EventRow[];
}

type StoredChain = IntactChain | { readonly damage: Damage } | undefined;

/** Ids name files too, so they hold nothing that a file system would fold or follow. */
export function isNegotiationId(id: string): boolean {
  return /^[a-z0-9][a-z0-9_-]{0,63}$/.test(id);
}

/** The checked events from `from` on; undefined if there is no such negotiation. */
export async function loadChain(storage: Storage, id: string, from: number): Promise<StoredChain> {
  if (!isNegotiationId(id)) return undefined;
  // Read in the reverse of the order of writing, so that an append in between is never taken for damage.
  const witnessed = storage.witness.headsOf(id) ?? [];
  const [head] = await storage.database.query<NegotiationRow>("select * from negotiations where id = ?", [id]);
  if (!head) {
    if (witnessed.length === 0 || (await wasDeleted(storage, id))) return undefined;
    return {
      damage: { id, sequence: 0, problem: "the whole negotiation was removed, or an older database was put back" },
    };
  }
  const start = Math.max(0, Math.min(from, head.events) - 1);
  const rows = await storage.database.query<EventRow>(
    "select sequence, at, body, hash from events where negotiation = ? and sequence >= ? and sequence < ? order by sequence",
    [id, start, head.events],
  );
  const damage = findDamage(head, rows, { from: start, witnessed, signer: storage.signer });
  if (damage) return (await wasDeleted(storage, id)) && rows.length === 0 ? undefined : { damage };
  return { head, rows: rows.filter((row) => row.sequence >= from) };
}

export async function wasDeleted({ database, signer }: Storage, id: string): Promise<boolean> {
  const [row] = await database.query<{ signature: string }>("select signature from deletions where id = ?", [id]);
  return row !== undefined && (signer?.hasSigned(deletionStatement(id), row.signature) ?? true);
}

export function keyProblem({ keyFile }: Storage): InputError {
  const fix = "Restore it from a backup, or copy it from the server that shares this database.";
  return new InputError("wrong_key", `${keyFile} is missing, or is not the key that signed this ledger. ${fix}`);
}

export async function verifyStorage(storage: Storage): Promise<Verification> {
  const { database, witness } = storage;
  const problems: Damage[] = storage.signer ? [] : [{ id: "", sequence: null, problem: keyProblem(storage).message }];
  const stored = await database.query<{ id: string; events: number }>("select id, events from negotiations");

  for (const id of new Set([...stored.map((row) => row.id), ...witness.ids()])) {
    // SQLite answers without yielding, so a server's other requests would wait for the whole check.
    await setImmediate();
    const chain = await loadChain(storage, id, 0);
    if (chain && "damage" in chain) problems.push(chain.damage);
    else if (chain && !database.isShared && witness.headsOf(id) === undefined) {
      problems.push({ id, sequence: null, problem: "its file of heads was removed, so a rollback would not show" });
    }
  }

  const strays = await database.query<{ id: string; sequence: number }>(
    `select e.negotiation as id, min(e.sequence) as sequence from events e left join negotiations n on n.id = e.negotiation
     where n.id is null or e.sequence >= n.events or e.sequence < 0 group by e.negotiation`,
  );
  for (const { id, sequence } of strays) {
    if (problems.some((known) => known.id === id)) continue;
    problems.push({ id, sequence, problem: `event ${sequence} was added outside the signed chain` });
  }
  const events = stored.reduce((sum, row) => sum + row.events, 0);
  return { ok: problems.length === 0, negotiations: stored.length, events, problems };
}
