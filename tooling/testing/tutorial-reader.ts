// Does to a folder what docs/tutorial.md tells its reader to do.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { installedPath } from "../../cli/installation.ts";
import { runMote, startMote } from "./cli.ts";
import { codeBlocks, commandLines } from "./markdown.ts";

const SERVERS = { run: ["--no-open", "--port", "0"], serve: ["--port", "0"] };
const GLOBAL_FUNCTION = /^function (\w+)\(.*?^end\n/gms;
/** A picture whose description is a file's name is there to be saved under that name. */
const OFFERED_PICTURE = /!\[(\w+\.png)\]\((.+?)\)/g;

export class TutorialReader {
  /** All that the commands have printed. */
  printed = "";

  /** `cd` changes the folder. */
  constructor(public folder: string) {}

  async follow(step: string): Promise<void> {
    for (const [, name, path] of step.matchAll(OFFERED_PICTURE))
      copyFileSync(installedPath(`docs/${path}`), join(this.folder, name));
    for (const { language, code } of codeBlocks(step)) {
      expect(["lua", "sh"]).toContain(language);
      if (language === "lua") this.paste(code);
      else for (const words of commandLines(code)) await this.type(words);
    }
  }

  /** A block's first line names its file. Unless that is "from scratch", older functions of the same names go. */
  private paste(code: string): void {
    const [, file, fromScratch] = /^-- (\S+\.lua)(, from scratch)?\n/.exec(code);
    const path = join(this.folder, file);
    const replaced = [...code.matchAll(GLOBAL_FUNCTION)].map(([, name]) => name);
    const kept = readFileSync(path, "utf8").replace(GLOBAL_FUNCTION, (old, name) =>
      replaced.includes(name) ? "" : old,
    );
    writeFileSync(path, fromScratch ? code : `${kept}\n${code}`);
  }

  private async type([program, ...words]: string[]): Promise<void> {
    expect(["cd", "mote"]).toContain(program);
    if (program === "cd") {
      this.folder = join(this.folder, words[0]);
    } else if (words[0] in SERVERS) {
      // A test listens on loopback alone.
      const local = words.filter((word) => word !== "--host");
      const server = await startMote([...local, ...SERVERS[words[0]]], { cwd: this.folder });
      expect(await fetch(server.url).finally(server.stop)).toHaveProperty("status", 200);
    } else {
      const { stdout, ...outcome } = await runMote(words, { cwd: this.folder });
      expect(outcome, `mote ${words.join(" ")}\n${stdout}`).toEqual({ status: 0, stderr: "" });
      this.printed += stdout;
    }
  }
}
