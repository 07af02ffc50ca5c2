import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/is-record.ts";
import type { Mandate } from "../deal/mandate.ts";
import { openedEvent, withAuthority } from "../desk/opening.ts";
import type { Store } from "../desk/store.ts";
import { hashOfValue } from "../formats/hash.ts";
import { mandateOf } from "../record/negotiation.ts";
import { parseRequest } from "../record/request-schema.ts";
import { type AgentRequest, viewOfRequest } from "../record/view.ts";

// How a request of the agent protocol finds its negotiation in the ledger.

export function checkedRequest(given: unknown, mandate: Mandate | undefined): AgentRequest {
  if (!mandate && isRecord(given) && given.mandate === undefined) {
    throw new InputError("bad_request", "The request has no `mandate`, and the guard was given none of its own.");
  }
  const request = parseRequest(mandate && isRecord(given) ? { ...given, mandate } : given);
  if (request.id === "") {
    throw new InputError("bad_request", "A guarded request needs an `id`, which names its negotiation in the ledger.");
  }
  const { role } = request.mandate;
  if (role === request.you) return request;
  throw new InputError("bad_request", `The mandate is for the ${role}, but the request is to the ${request.you}.`);
}

/**
 * Opens the negotiation on its first request. After that, only its user can change the mandate. `byAgent`: the mandate
 * came in the request, where anyone could have written it, so it gives no authority to close.
 */
export async function joinRequest(store: Store, id: string, request: AgentRequest, byAgent: boolean): Promise<void> {
  const { mandate, maxTurns } = request;
  const known = await store.load(id).catch(ignoring("not_found"));
  if (!known) {
    const opened = openedEvent(mandate, { byAgent });
    const { roles, listPrice } = viewOfRequest(request).context;
    const context = { ...opened.context, roles, listPrice, maxTurns };
    await store
      .create({ ...opened, id, context }, async (change) => ({ change, reply: undefined }))
      .catch(ignoring("sequence_conflict"));
  }
  const state = known ?? (await store.load(id));
  const asked = hashOfValue(withAuthority(mandate, state.opened));
  if ([mandateOf(state), state.opened.mandates[request.you]].some((held) => hashOfValue(held) === asked)) return;
  throw new InputError(
    "mandate_differs",
    `The mandate differs from the one recorded as ${id}. Change it with \`dealwright amend ${id} FILE\`, or use a new id.`,
  );
}

function ignoring(code: string): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof InputError && error.code === code) return undefined;
    throw error;
  };
}
