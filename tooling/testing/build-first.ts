import { execSync } from "node:child_process";

/** End-to-end tests run what users run: the built command and the built runtime. */
export default function buildFirst(): void {
  execSync("npm run --silent build", { stdio: "inherit" });
}
