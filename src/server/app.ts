import { Hono } from "hono";
import { InputError } from "../base/errors.ts";
import { packageFile } from "../formats/package-files.ts";
import { mountA2a } from "./a2a/mount.ts";
import { replyToError } from "./http/errors.ts";
import { logRequests } from "./http/log.ts";
import { appFiles, safeHeaders } from "./http/pages.ts";
import { sameSiteOnly } from "./http/site.ts";
import { mountMcp } from "./mcp/mount.ts";
import { mountApi } from "./routes/mount.ts";
import type { Env, Services } from "./services.ts";

/** Everything that the server answers, in the order that a request meets it. */
export function createApp(services: Services): Hono<Env> {
  const { desk, gate, site, log } = services;
  const app = new Hono<Env>();
  app.onError(replyToError);
  app.use(logRequests(log), safeHeaders);

  // Before the check of the name, since a load balancer asks by address.
  app.get("/health", async (c) => {
    await desk.store.ledger.list({ limit: 1 });
    return c.json({ ok: true });
  });
  app.use(sameSiteOnly(site));

  let document: object | undefined;
  app.get("/openapi.json", async (c) => {
    document ??= (await import("./openapi.ts")).openApiDocument();
    return c.json(document);
  });
  // The redirect takes the token out of the address bar, whether or not it was good.
  app.get("/sign-in", async (c) =>
    c.redirect((await gate.signIn(c, c.req.query("token") ?? "")) ? "/" : "/?stale", 303),
  );

  app.use("/api/*", gate.authenticate);
  mountApi(app, services);
  mountMcp(app, services);
  mountA2a(app, services);

  app.get("*", appFiles(packageFile("dist", "web")));
  app.all("*", () => {
    throw new InputError("no_route", "There is nothing at this address. /openapi.json lists the routes.");
  });
  return app;
}
