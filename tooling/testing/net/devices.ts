// Screens and phones for the tests of rooms. Each is a browser context of its own, which is closed when the test ends.
import type { Browser, BrowserContextOptions, CDPSession, Locator, Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { type WatchedPage, watchPage } from "../watched-page.ts";

export interface DeviceOptions extends BrowserContextOptions {
  /** Without it the browser has none, so it can run outside a network namespace and use only the relay. */
  webRtc?: boolean;
  /** Runs in the page before anything else. */
  before?(): void;
}

export async function openDevice(browser: Browser, url: string, options: DeviceOptions = {}): Promise<WatchedPage> {
  const { webRtc, before, ...rest } = options;
  const context = await browser.newContext({ viewport: { width: 480, height: 360 }, serviceWorkers: "block", ...rest });
  onTestFinished(() => context.close());
  if (!webRtc) await context.addInitScript("delete window.RTCPeerConnection");
  if (before) await context.addInitScript(before);
  return watchPage(context, url);
}

/** Opens the pause menu and a page of it, and gives the link of the QR code there. */
export async function invitationUnder(page: Page, row: string): Promise<string> {
  await page.locator("canvas.screen").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: row }).click();
  return (await page.locator(".panel .card a").getAttribute("href")) as string;
}

export async function closeMenu(page: Page): Promise<void> {
  while (await page.locator(".menu").isVisible()) await page.keyboard.press("Escape");
}

export class Phone {
  static async open(browser: Browser, link: string, options: DeviceOptions = {}): Promise<Phone> {
    const handheld = { viewport: { width: 780, height: 360 }, hasTouch: true, isMobile: true };
    const { page } = await openDevice(browser, link, { ...handheld, ...options });
    return new Phone(page, await page.context().newCDPSession(page));
  }

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
  ) {}

  /** What covers the pad while it has no seat. */
  get sentence(): Locator {
    return this.page.getByRole("alert");
  }

  /** Waits until it has a seat, and gives the player's number. */
  async seat(): Promise<number> {
    await this.page.locator(".seat").waitFor();
    await this.page.locator(".joining").waitFor({ state: "hidden" });
    return Number(await this.page.locator(".seat").textContent());
  }

  /** Puts a finger on each of these parts of the pad, such as "south", or with none, lifts them all. */
  async touch(...parts: string[]): Promise<void> {
    const touchPoints = [];
    for (const [id, part] of parts.entries()) {
      const key = this.page.locator(`.key.${part}`);
      await key.waitFor();
      const { x = 0, y = 0, width = 0, height = 0 } = (await key.boundingBox()) ?? {};
      touchPoints.push({ id, x: x + width / 2, y: y + height / 2 });
    }
    await this.session.send("Input.dispatchTouchEvent", {
      type: parts.length ? "touchStart" : "touchEnd",
      touchPoints,
    });
  }

  async tap(part: string): Promise<void> {
    await this.touch(part);
    await this.touch();
  }

  /** What its own menu says of its connection. */
  async route(): Promise<string | null> {
    await this.page.getByRole("button", { name: "This controller" }).tap();
    const note = await this.page.locator(".panel p").textContent();
    await this.page.getByRole("button", { name: "Back" }).tap();
    return note;
  }
}
