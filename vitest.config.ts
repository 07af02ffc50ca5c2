import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Tests share no state, and loading the modules once for each worker halves the run.
    isolate: false,
    // Generous, since many tests start real processes. Speed is measured under bench/, never here.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
