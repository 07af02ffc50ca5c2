import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { InputError } from "../../base/errors.ts";

/** The names that this server answers to. */
export interface Site {
  /** The origin that links start with, such as `http://127.0.0.1:7410`. */
  readonly url: string;
  readonly isLoopback: boolean;
  answersTo(hostname: string): boolean;
}

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const WILDCARDS = ["0.0.0.0", "::"];

export function siteOf(host: string, port: number, publicUrl: URL | undefined): Site {
  const isWildcard = WILDCARDS.includes(host);
  const bound = new URL(`http://${isWildcard ? "127.0.0.1" : isIP(host) === 6 ? `[${host}]` : host}:${port}`);
  const names = [...LOOPBACK_NAMES, bound.hostname, publicUrl?.hostname];
  return {
    url: (publicUrl ?? bound).origin,
    isLoopback: !isWildcard && (LOOPBACK_NAMES.includes(bound.hostname) || /^127(\.\d+){3}$/.test(bound.hostname)),
    // A bare address cannot be pointed here by someone else's DNS, as a name can.
    answersTo: (name) => names.includes(name) || (isWildcard && isIP(name.replace(/^\[|\]$/g, "")) !== 0),
  };
}

export function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InputError("usage", "The public address is a scheme and a host, such as https://deals.example.com.");
}

/** The page of one negotiation, where its consent card is. It holds no token, so an agent may be given it. */
export function linkTo({ url }: Pick<Site, "url">, negotiation: string): string {
  return `${url}/#/n/${negotiation}`;
}

/** Keeps out other sites' pages, whether they call across origins or have their own name resolve to this address. */
export function sameSiteOnly(site: Site): MiddlewareHandler {
  const ownHost = new URL(site.url).host;
  return (c, next) => {
    const { hostname, host } = new URL(`http://${c.req.header("host") ?? new URL(c.req.url).host}`);
    if (!site.answersTo(hostname)) {
      throw new InputError("wrong_host", "This server does not answer to that name. Start it with --public-url.");
    }
    const origin = c.req.header("origin");
    // A proxy may put its own Host on a request from the public address.
    const isOurs = origin === site.url || (host !== ownHost && origin === `http://${host}`);
    if (origin !== undefined && !isOurs) {
      throw new InputError("wrong_origin", "Pages from other origins may not call this server.");
    }
    return next();
  };
}
