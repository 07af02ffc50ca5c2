import type { Hono } from "hono";
import { InputError } from "../../base/errors.ts";
import type { Env, Services } from "../services.ts";
import { ROUTES } from "./routes.ts";

/** Adds every route of the API. The app must have set `credential` by the time that one is reached. */
export function mountApi(app: Hono<Env>, services: Services): void {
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
