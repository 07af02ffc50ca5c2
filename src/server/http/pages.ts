import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context, MiddlewareHandler } from "hono";
import { getMimeType } from "hono/utils/mime";

const APP_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  // A consent card in someone else's frame could be clicked unseen.
  "frame-ancestors 'none'",
].join("; ");

/** A report is one file with its own styles and script. It runs in no origin, so it cannot use the user's cookie. */
const REPORT_POLICY = [
  "sandbox allow-scripts allow-downloads",
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join("; ");

export const safeHeaders: MiddlewareHandler = (c, next) => {
  c.header("content-security-policy", APP_POLICY);
  c.header("x-content-type-options", "nosniff");
  c.header("referrer-policy", "same-origin");
  c.header("cross-origin-resource-policy", "same-origin");
  c.header("cache-control", "no-store");
  return next();
};

export function reportPage(c: Context, page: Uint8Array<ArrayBuffer>): Response {
  c.header("content-security-policy", REPORT_POLICY);
  return c.body(page, 200, { "content-type": "text/html; charset=utf-8" });
}

/** Serves the built app. No part of a path may start with a dot, so none leads out of the folder. */
export function appFiles(folder: string): MiddlewareHandler {
  return async (c, next) => {
    const path = c.req.path === "/" ? "/index.html" : c.req.path;
    const bytes = /^(\/\w[\w.-]*)+$/.test(path) && (await readFile(join(folder, path)).catch(() => undefined));
    if (!bytes) return next();
    return c.body(new Uint8Array(bytes), 200, { "content-type": getMimeType(path) ?? "application/octet-stream" });
  };
}
