/** Says what was skipped and why that may be. In CI, where everything is installed, a skip is a failure. */
export const skipReporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (skipped.length === 0) return;
    const names = new Set(skipped.map((test) => test.module.relativeModuleId));
    console.log(`\nSkipped ${skipped.length} tests that need Postgres (DEALWRIGHT_TEST_POSTGRES) or Chromium, in:`);
    for (const name of names) console.log(`  ${name}`);
    if (process.env.DEALWRIGHT_TEST_NO_SKIPS) process.exitCode = 1;
  },
};
