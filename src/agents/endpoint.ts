import type { Agent } from "./agent.ts";
import { checkedUrl, type EndpointOptions, fetchText, withRetries } from "./http.ts";
import { parseReplyText } from "./reply.ts";

/** An HTTP endpoint that answers a POST of the request with the reply. */
export function endpointAgent(options: EndpointOptions): Agent {
  checkedUrl(options.url);
  return {
    async reply(request) {
      const body = JSON.stringify(request);
      return parseReplyText(await withRetries(options, () => fetchText(options, body)));
    },
    close: async () => {},
  };
}
