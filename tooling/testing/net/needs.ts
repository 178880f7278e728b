import { spawnSync } from "node:child_process";
import { findOnPath } from "../chromium.ts";

const PROGRAMS = ["unshare", "nsenter", "ip", "nft", "vde_switch", "wirefilter", "haproxy"];

/** What the tests in a network namespace need and do not have. */
export function missingForNetwork(): string[] {
  const missing = PROGRAMS.filter((name) => !findOnPath(name));
  return missing.length > 0 || spawnSync("unshare", ["--net", "true"]).status === 0 ? missing : ["root"];
}

/** Says that a run of the tests leaves them out, last of all so that it is seen. In CI it may not. */
export default function reportMissing(): () => void {
  const missing = missingForNetwork();
  const line = `The tests of WebRTC and of real networks need: ${missing.join(", ")}.`;
  if (process.env.CI && missing.length > 0) throw new Error(line);
  return () => {
    if (missing.length > 0) console.warn(`Left out. ${line}`);
  };
}
