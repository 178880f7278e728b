import { createHash } from "node:crypto";

/** Names some contents, in hexadecimal digits. */
export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}
