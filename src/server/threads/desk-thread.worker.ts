import { workerData } from "piscina";
import { DealwrightError, UnreachableError } from "../../base/errors.ts";
import { createDesk, type Desk } from "../../desk/desk.ts";
import type { Status } from "../../desk/status.ts";
import { openLedger } from "../../ledger/open.ts";
import type { DeskOutcome, DeskTask } from "./desk-threads.ts";
import { rehearse } from "./rehearse.ts";

let opening: Promise<Desk> | undefined;
let hasWork = false;

/** A database that could not be opened is tried again at the next request. */
function openDesk(): Promise<Desk> {
  opening ??= openLedger(workerData).then(createDesk, (error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

export default async function run({ method, parameters }: DeskTask): Promise<DeskOutcome> {
  hasWork = true;
  try {
    const request = (await openDesk())[method] as (...parameters: readonly unknown[]) => Promise<Status>;
    return { status: await request(...parameters) };
  } catch (error) {
    if (!(error instanceof DealwrightError)) throw error;
    return { failure: { code: error.code, message: error.message, isUnreachable: error instanceof UnreachableError } };
  }
}

// Neither is needed for a right answer, and a request meets any failure of theirs for itself.
void Promise.allSettled([openDesk(), rehearse(() => hasWork)]);
