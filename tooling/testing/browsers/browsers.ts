// The three browsers behind one interface.
import { rmSync } from "node:fs";
import { chromium } from "playwright-core";
import { CHROMIUM_NAMES, chromiumOptions, findOnPath } from "../chromium.ts";
import { writeFolder } from "../cli.ts";
import { DESKTOP_PROGRAMS } from "./desktop.ts";
import { type Driver, WINDOW } from "./driver.ts";
import { FIREFOX_NAMES, launchFirefox } from "./firefox.ts";
import { launchWebKit, WEBKIT_DRIVER } from "./webkit.ts";

export const BROWSERS = ["Chromium", "Firefox", "WebKit"] as const;
export type BrowserName = (typeof BROWSERS)[number];

/** The programs that each needs, each by the names that it goes by. */
const NEEDS: Record<BrowserName, string[][]> = {
  Chromium: [CHROMIUM_NAMES],
  Firefox: [FIREFOX_NAMES, ...DESKTOP_PROGRAMS.map((name) => [name])],
  WebKit: [WEBKIT_DRIVER, ...DESKTOP_PROGRAMS].map((name) => [name]),
};

/** What a browser needs that is not on PATH. */
export function missingFor(browser: BrowserName): string[] {
  return NEEDS[browser].filter((names) => !findOnPath(...names)).map(([name]) => name);
}

export function installedBrowsers(): BrowserName[] {
  return BROWSERS.filter((browser) => missingFor(browser).length === 0);
}

async function driveChromium(): Promise<Driver> {
  // As in Chrome, another site's frame gets storage. In a private page, or with Debian's defaults, it gets none.
  const preferences = { profile: { cookie_controls_mode: 0, block_third_party_cookies: false } };
  const profile = writeFolder({ "Default/Preferences": JSON.stringify(preferences) });
  const browser = await chromium.launchPersistentContext(profile, { ...chromiumOptions(), viewport: WINDOW });
  const [page] = browser.pages();
  return {
    goto: async (url) => void (await page.goto(url)),
    run: (expression) => page.evaluate(expression),
    key: (key, down) => page.keyboard[down ? "down" : "up"](key),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: () => page.screenshot(),
    close: () => browser.close().finally(() => rmSync(profile, { recursive: true, force: true })),
  };
}

export function launch(browser: BrowserName): Promise<Driver> {
  return { Chromium: driveChromium, Firefox: launchFirefox, WebKit: launchWebKit }[browser]();
}
