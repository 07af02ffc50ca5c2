import { defineConfig } from "vitest/config";
import { skipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    reporters: ["default", skipReporter],
    // Tests share no state, and loading the modules once for each worker halves the run.
    isolate: false,
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    // Generous, since many tests start real processes. Speed is measured under bench/, never here.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
