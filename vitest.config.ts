import { defineConfig } from "vitest/config";

const exclude = ["**/node_modules/**", "dist/**"];

export default defineConfig({
  test: {
    // On a two-core machine, vitest would leave one idle.
    maxWorkers: 2,
    globalSetup: "tooling/testing/temporary-root.ts",
    projects: [
      {
        test: {
          name: "unit",
          exclude: [...exclude, "**/*.{e2e,network}.test.ts"],
          isolate: false,
          testTimeout: 30_000,
        },
      },
      {
        test: {
          name: "e2e",
          include: ["**/*.e2e.test.ts"],
          exclude,
          globalSetup: [
            "tooling/testing/browsers/report-missing.ts",
            "tooling/testing/net/needs.ts",
            "tooling/testing/build-first.ts",
          ],
          setupFiles: "tooling/testing/fail-on-page-errors.ts",
          testTimeout: 60_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 20_000 } },
        },
      },
    ],
  },
});
