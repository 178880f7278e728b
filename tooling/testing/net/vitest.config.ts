// The tests named *.network.test.ts, which use WebRTC or shape traffic. network.e2e.test.ts runs each after the build.
// By hand: bash tooling/testing/net/in-namespace.sh npx vitest run -c tooling/testing/net/vitest.config.ts [PATH]
import { defineConfig } from "vitest/config";

if (!process.env.MOTE_IN_NAMESPACE) throw new Error("These tests run only inside in-namespace.sh.");

export default defineConfig({
  test: {
    include: ["**/*.network.test.ts"],
    globalSetup: "tooling/testing/temporary-root.ts",
    setupFiles: "tooling/testing/fail-on-page-errors.ts",
    maxWorkers: 1,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 40_000 } },
  },
});
