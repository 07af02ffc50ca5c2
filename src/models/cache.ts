import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hashOf } from "../formats/hash.ts";
import { makePrivateFolder } from "../formats/private-files.ts";
import { writeWhole } from "../formats/stream/write-whole.ts";
import type { Model, ModelReply, ModelRequest } from "./model.ts";

const FORMAT_VERSION = 1;

/**
 * Keeps each reply in a file of its own, so that threads and machines can share a folder.
 * Asking the same thing five times makes five calls, each its own draw; the same five in a later run make none.
 * `identity` tells apart models that share a name.
 */
export function cached(model: Model, folder: string, identity = model.name): Model {
  const timesAsked = new Map<string, number>();
  const drawOf = (question: string): number => {
    const draw = timesAsked.get(question) ?? 0;
    timesAsked.set(question, draw + 1);
    return draw;
  };
  const ask: Model["ask"] = async (request) => {
    const question = hashOfRequest(identity, request);
    const name = request.sample === undefined ? `${question}-${drawOf(question)}` : question;
    const path = join(folder, name.slice(0, 2), `${name}.json`);
    const stored = await load(path);
    if (stored) return stored;
    const reply = await model.ask(request);
    await store(path, reply);
    return reply;
  };
  return { name: model.name, ask };
}

function hashOfRequest(identity: string, request: ModelRequest): string {
  const { system, messages, schema, temperature, maxTokens, seed, sample } = request;
  const turns = messages.map(({ role, content }) => [role, content]);
  const parts = [FORMAT_VERSION, identity, system, turns, schema, temperature, maxTokens, seed, sample];
  return hashOf(JSON.stringify(parts));
}

/** An entry that is missing or damaged is a miss. */
async function load(path: string): Promise<ModelReply | undefined> {
  try {
    const { version, reply } = JSON.parse(await readFile(path, "utf8"));
    const isWhole =
      typeof reply.text === "string" && Number.isFinite(reply.usage.inputTokens + reply.usage.outputTokens);
    return version === FORMAT_VERSION && isWhole ? { ...reply, cached: true } : undefined;
  } catch {
    return undefined;
  }
}

/** A reply that has been paid for is never lost to a full or read-only disk: it only goes uncached. */
async function store(path: string, reply: ModelReply): Promise<void> {
  try {
    makePrivateFolder(dirname(path));
    await writeWhole(path, JSON.stringify({ version: FORMAT_VERSION, reply }));
  } catch {
    // It will be asked for again.
  }
}
