import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createInterface } from "node:readline";
import { packageFile } from "../../src/formats/package-files.ts";

export const BIN = packageFile("bin", "dealwright.js");

/** `dealwright serve` in a process of its own, on loopback. */
export interface Served {
  readonly port: number;
  readonly pid: number;
  stop(signal: NodeJS.Signals): Promise<void>;
}

export async function serve(env: NodeJS.ProcessEnv, port = 0): Promise<Served> {
  const child = spawn(process.execPath, [BIN, "serve", "--json", "--port", String(port)], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  // First, so that the server is gone before its folder is removed.
  process.prependOnceListener("exit", () => child.kill("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    return { ...JSON.parse(line), stop: async (signal) => void (child.kill(signal) && (await exited)) };
  }
  throw new Error("The server did not start.");
}

export interface Ask {
  readonly path: string;
  readonly body?: string | Buffer;
  readonly key?: string;
}

const agent = new Agent({ keepAlive: true });

/** The reply's text. Rejects on any status but success. Node's `fetch` would take twice the CPU from the server. */
export function ask(port: number, token: string, { path, body, key }: Ask): Promise<string> {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    ...(key !== undefined && { "idempotency-key": key }),
  };
  const method = body === undefined ? "GET" : "POST";
  return new Promise((resolve, reject) => {
    const sent = request({ host: "127.0.0.1", port, path, method, headers, agent }, (response) => {
      const chunks: Buffer[] = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        if ((response.statusCode ?? 500) < 300) resolve(text);
        else reject(new Error(`${response.statusCode} ${text}`));
      });
    });
    sent.on("error", reject).end(body);
  });
}
