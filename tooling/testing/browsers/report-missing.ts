import { BROWSERS, missingFor } from "./browsers.ts";

/** Says which browsers a run of the tests leaves out, last of all so that it is seen. In CI none may be missing. */
export default function reportMissing(): () => void {
  const absent = BROWSERS.filter((browser) => missingFor(browser).length > 0).map(
    (browser) => `The tests in ${browser} need these on PATH: ${missingFor(browser).join(", ")}.`,
  );
  if (process.env.CI && absent.length > 0) throw new Error(absent.join("\n"));
  return () => {
    for (const line of absent) console.warn(`Left out. ${line}`);
  };
}
