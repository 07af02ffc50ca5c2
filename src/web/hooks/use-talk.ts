import { api, type Talk } from "../api/api.ts";
import { type Resource, useResource } from "./use-resource.ts";

/** One negotiation, kept up to date. Any change may be a new quote in its group, so none is passed over there. */
export function useTalk(id: string): Resource<Talk> {
  return useResource(
    () => api.talk(id),
    id,
    (changed, talk) => changed === id || Boolean(talk?.status.group),
  );
}
