import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives a run of the tests a temporary folder of its own, and removes it with all that they have left there. */
export default function temporaryRoot(): () => void {
  const root = mkdtempSync(join(tmpdir(), "mote-tests-"));
  // The second is Windows's.
  Object.assign(process.env, { TMPDIR: root, TEMP: root });
  return () => rmSync(root, { recursive: true, force: true });
}
