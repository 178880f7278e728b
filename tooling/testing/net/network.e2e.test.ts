import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { missingForNetwork } from "./needs.ts";

const HERE = "tooling/testing/net";
const files = ["cli", "runtime-web"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => path.endsWith(".network.test.ts"));

test.skipIf(missingForNetwork().length > 0).for(files)(
  "%s, in a network of its own",
  { timeout: 400_000 },
  async (file) => {
    const vitest = ["npx", "vitest", "run", "--config", `${HERE}/vitest.config.ts`, file];
    const {
      code = 0,
      stdout,
      stderr,
    } = await promisify(execFile)("bash", [`${HERE}/in-namespace.sh`, ...vitest]).catch((failure) => failure);
    expect(code, stdout + stderr).toBe(0);
  },
);
