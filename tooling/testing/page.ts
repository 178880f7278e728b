// Plays Lua snippets on the real player in Chromium. Frames pass only when a test steps them, so nothing depends on
// how busy the machine is. Playwright answers every request itself: no server runs, and no name is looked up.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { decode } from "fast-png";
import type { Browser, BrowserContextOptions, Frame, Locator, Page } from "playwright-core";
import { encodeCartridge } from "../../cli/pack/encode.ts";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import type { PlayerOptions } from "../../runtime-web/player/options.ts";
import { FOR_PAGES } from "../build/targets.ts";
import { cartridgeOf, type GameOptions } from "./game.ts";

const ORIGIN = "https://game.test";
const PORTAL = "https://portal.test";
const FILES: Record<string, [type: string, body: string]> = {
  [`${ORIGIN}/`]: [
    "text/html",
    `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
    <link rel="stylesheet" href="page.css"><body><script src="rig.js"></script>`,
  ],
  [`${ORIGIN}/page.css`]: ["text/css", "html, body { height: 100%; margin: 0; }"],
  [`${PORTAL}/`]: [
    "text/html",
    `<!doctype html><body style="height: 3000px; margin: 0"><iframe src="${ORIGIN}/" width="320" height="240"></iframe>`,
  ],
};

export interface PageOptions extends BrowserContextOptions {
  /** A content security policy for the game's page. */
  policy?: string;
  /** Puts the game in a frame of a tall page from another origin. */
  framed?: boolean;
  /** Runs in the page before anything else. */
  before?(): void;
}

export interface Shot {
  width: number;
  height: number;
  /** As 0xrrggbb, row by row. */
  colors: number[];
}

let script: Promise<string> | undefined;

async function bundleRig(): Promise<string> {
  const entryPoints = [fileURLToPath(new URL("page-entry.ts", import.meta.url))];
  return (await build({ ...FOR_PAGES, entryPoints, write: false })).outputFiles[0].text;
}

export class GamePage {
  /** Uncaught errors, and the warnings and errors of the browser's console. */
  readonly complaints: string[] = [];

  static async open(browser: Browser, { policy, framed, before, ...options }: PageOptions = {}): Promise<GamePage> {
    script ??= bundleRig();
    const files = { ...FILES, [`${ORIGIN}/rig.js`]: ["text/javascript", await script] };
    const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
    const headers = policy ? { "content-security-policy": policy } : undefined;
    await page.route("**", (route) => {
      const [contentType, body] = files[route.request().url()] ?? ["text/plain", ""];
      return route.fulfill({ contentType, body, headers });
    });
    if (before) await page.addInitScript(before);
    await page.goto(framed ? PORTAL : ORIGIN);
    return new GamePage(page, page.frames().at(-1) as Frame);
  }

  private constructor(
    readonly page: Page,
    readonly frame: Frame,
  ) {
    page.on("pageerror", (error) => this.complaints.push(String(error.stack)));
    page.on("console", (message) => {
      // Without a GPU, Chromium remarks on its own reading back of the canvas.
      const isComplaint = ["warning", "error"].includes(message.type()) && !message.text().includes("GPU stall");
      if (isComplaint) this.complaints.push(message.text());
    });
  }

  get canvas(): Locator {
    return this.frame.locator("canvas.screen");
  }

  /** Replaces whatever is playing, runs its first frame, and gives what that logged. Storage is kept. */
  async play(game: string | Cartridge, options: GameOptions & { player?: PlayerOptions } = {}): Promise<string[]> {
    await this.frame.evaluate(() => rig.clear());
    await this.mount(typeof game === "string" ? cartridgeOf(game, options) : game, options.player);
    return this.step();
  }

  mount(cartridge: Cartridge, options: PlayerOptions = {}, parent = "body"): Promise<void> {
    const bytes = Buffer.from(encodeCartridge(cartridge)).toString("base64");
    return this.frame.evaluate(
      (given) => rig.mount(given.bytes, given.options, document.querySelector(given.parent) as Element),
      { bytes, options, parent },
    );
  }

  /** Runs display frames, and gives what the game has logged since the last call. */
  step(count = 1, milliseconds?: number): Promise<string[]> {
    return this.frame.evaluate((given) => rig.leaveEvaluation().then(() => rig.step(given.count, given.milliseconds)), {
      count,
      milliseconds,
    });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The text of each row of the pause menu. */
  rows(): Promise<string[]> {
    return this.frame.locator(".row").allTextContents();
  }

  /** Clicks rows of the pause menu, each by a part of its text. */
  async choose(...names: string[]): Promise<void> {
    for (const name of names) await this.frame.locator(".row").filter({ hasText: name }).first().click();
  }

  /** Changes a button of a fake gamepad, and runs a frame. */
  async setButton(pad: number, button: number, pressed: boolean): Promise<string[]> {
    await this.frame.evaluate(
      (given) => Object.assign(rig.pads[given.pad]?.buttons[given.button] ?? {}, { pressed: given.pressed }),
      { pad, button, pressed },
    );
    return this.step();
  }

  async tapButtons(pad: number, ...buttons: number[]): Promise<string[]> {
    const log: string[] = [];
    for (const button of buttons) {
      log.push(...(await this.setButton(pad, button, true)), ...(await this.setButton(pad, button, false)));
    }
    return log;
  }

  /** What the display shows, in device pixels. */
  async shot(): Promise<Shot> {
    const { width, height, data, channels } = decode(await this.page.screenshot());
    const at = (i: number): number => (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
    return { width, height, colors: Array.from({ length: width * height }, (_, i) => at(i * channels)) };
  }
}
