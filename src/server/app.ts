import { Hono } from "hono";
import { InputError } from "../base/errors.ts";
import { packageFile } from "../formats/package-files.ts";
import { replyToError } from "./http/errors.ts";
import { logRequests } from "./http/log.ts";
import { appFiles, safeHeaders } from "./http/pages.ts";
import { sameSiteOnly } from "./http/site.ts";
import { ROUTES } from "./routes/routes.ts";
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

  app.get("*", appFiles(packageFile("dist", "web")));
  app.all("*", () => {
    throw new InputError("no_route", "There is nothing at this address. /openapi.json lists the routes.");
  });
  return app;
}

function mountApi(app: Hono<Env>, services: Services): void {
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const pattern = path.replace(/{(\w+)}/g, ":$1");
    const routes = ROUTES.filter((route) => route.path === path);
    for (const route of routes) app.on(route.method, pattern, (c) => route.answer(c, services));
    const allowed = routes.map(({ method }) => method.toUpperCase()).join(", ");
    app.all(pattern, (c) => {
      c.header("allow", allowed);
      throw new InputError("wrong_method", `This address takes ${allowed}.`);
    });
  }
}
