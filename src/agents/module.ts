import { packageFile } from "../formats/package-files.ts";
import type { Agent } from "./agent.ts";
import { type SubprocessOptions, subprocessAgent } from "./subprocess.ts";

/**
 * A JavaScript module whose default export takes a request and gives a reply. It runs in a process of its own, so that
 * an endless loop or a stray `process.exit` costs one game and not the study.
 */
export function moduleAgent(path: string, options: Omit<SubprocessOptions, "command"> = {}): Agent {
  return subprocessAgent({
    ...options,
    command: [process.execPath, packageFile("dist", "module-host.worker.js"), path],
  });
}
