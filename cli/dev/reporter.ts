// What `mote run` prints. Several pages may play at once, so an error or a warning is printed once for each save.
import { join } from "node:path";
import * as z from "zod/mini";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import type { PageMessage } from "../../engine/net/dev-protocol.ts";
import { linkedError, printable } from "../terminal/text.ts";

const report = z.object({
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  message: z.string(),
  traceback: z.array(z.string()),
});

const pageMessage: z.ZodMiniType<PageMessage> = z.union([
  z.object({ kind: z.enum(["log", "warn"]), line: z.string() }),
  z.object({ kind: z.literal("error"), report }),
  z.object({ kind: z.literal("restart") }),
]);

export class Reporter {
  private readonly said = new Set<string>();
  private warnings: string[] = [];
  private reviewWarnings: string[] = [];

  /** `directory` is the game's folder, as the user gave it. */
  constructor(private readonly directory: string) {}

  /** Throws for what is not a page's message. */
  fromPage(json: string): void {
    const message = pageMessage.parse(JSON.parse(json));
    if (message.kind === "error") this.error(message.report);
    else if (message.kind === "restart") this.said.clear();
    else if (message.kind === "warn") this.sayOnce(printable(message.line));
    else console.log(printable(message.line));
  }

  error(error: ErrorReport): void {
    this.sayOnce(linkedError(error, this.directory));
  }

  packed(problem: string | undefined, warnings: string[]): void {
    this.said.clear();
    for (const warning of warnings) if (!this.warnings.includes(warning)) console.error(warning);
    this.warnings = warnings;
    if (problem) console.error(problem);
  }

  /** Each is printed when it first appears, and not again at every save. */
  reviewed(reports: ErrorReport[]): void {
    const texts = reports.map((report) => linkedError(report, this.directory));
    for (const text of texts) if (!this.reviewWarnings.includes(text)) console.error(text);
    this.reviewWarnings = texts;
  }

  saved(name: string): void {
    console.log(`Saved ${join(this.directory, name)}`);
  }

  private sayOnce(text: string): void {
    if (!this.said.has(text)) console.error(text);
    this.said.add(text);
  }
}
