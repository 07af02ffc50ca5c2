import { seedOf } from "../base/random.ts";
import { type Agent, AgentFailure, DEFAULT_TIMEOUT_SECONDS, type Reply } from "./agent.ts";
import { type Child, type ChildOptions, startChild } from "./child.ts";
import { parseReplyText } from "./reply.ts";

export interface SubprocessOptions extends ChildOptions {
  /** For each reply, counted from when the request is written. */
  readonly timeoutSeconds?: number;
  /** How many copies of the program may run. A game always goes to the same copy. */
  readonly concurrency?: number;
}

/**
 * A program that speaks the agent protocol on standard input and output. It starts on the first request, and again
 * after a crash, a hang or a garbled reply.
 */
export function subprocessAgent(options: SubprocessOptions): Agent {
  const copies = Array.from({ length: options.concurrency ?? 1 }, () => oneCopy(options));
  return {
    reply: (request) => (copies[seedOf(request.id) % copies.length] as Agent).reply(request),
    async close() {
      await Promise.all(copies.map((copy) => copy.close()));
    },
  };
}

/** Replies carry no id, so a copy is asked one thing at a time. A failure is then always the right game's. */
function oneCopy(options: SubprocessOptions): Agent {
  let child: Child | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  async function ask(line: string): Promise<Reply> {
    if (isClosed) throw new AgentFailure("unreachable", "The agent has been closed.");
    if (!child?.isAlive()) child = startChild(options);
    const asked = child;
    let answer: string | undefined;
    try {
      answer = await asked.ask(line, options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
      return parseReplyText(answer);
    } catch (error) {
      if (answer === undefined && asked.wasOneShot()) return ask(line);
      // What came may have been a stray print, with the real reply still to follow.
      asked.kill();
      throw error;
    }
  }

  return {
    reply(request) {
      const reply = queue.then(() => ask(JSON.stringify(request)));
      queue = reply.catch(() => {});
      return reply;
    },
    async close() {
      isClosed = true;
      await child?.close();
    },
  };
}
