import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { codeFromLink, codeToLink, MAX_CODE_BYTES, MAX_LINK_CHARACTERS } from "./link.ts";

const CODE = 'print("héllo 🙂 </script>")\n'.repeat(3);

test.each(["", CODE, "x".repeat(MAX_CODE_BYTES)])(
  "code comes back whole, from text that needs no escape (%#)",
  async (code) => {
    const link = await codeToLink(code);
    expect(link).toMatch(/^[\w-]+$/);
    expect(await codeFromLink(link)).toBe(code);
  },
);

test("a link that is cut short or changed is refused", async () => {
  const link = await codeToLink(CODE);
  const changed = [...link.slice(0, -1)].map(
    (letter, at) => link.slice(0, at) + (letter === "A" ? "z" : "A") + link.slice(at + 1),
  );
  const cut = [...link].map((_, at) => link.slice(0, at));
  for (const bad of [...changed, ...cut, "%%%"]) await expect(codeFromLink(bad), bad).rejects.toThrow("damaged");
});

test("what is too large is refused both ways", async () => {
  const long = "x".repeat(MAX_CODE_BYTES + 1);
  await expect(codeToLink(long)).rejects.toThrow("too long to share");
  await expect(codeToLink(randomBytes(MAX_LINK_CHARACTERS).toString("hex"))).rejects.toThrow("too long to share");
  await expect(codeFromLink(deflateSync(long).toString("base64url"))).rejects.toThrow("too large");
  await expect(codeFromLink("A".repeat(MAX_LINK_CHARACTERS + 1))).rejects.toThrow("too large");
});
