// The system's Firefox, over WebDriver BiDi. Playwright drives only builds of its own.
import puppeteer, { type KeyInput } from "puppeteer-core";
import { findOnPath } from "../chromium.ts";
import { startDesktop } from "./desktop.ts";
import { type Driver, SCRIPT_TIMEOUT_MILLISECONDS, WINDOW } from "./driver.ts";

export const FIREFOX_NAMES = ["firefox-esr", "firefox"];

/** Whatever is not for loopback goes to a proxy that is not there, so Firefox's own services reach nothing. */
const OFF_THE_NETWORK = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 1,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 1,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.forceResolve": "127.0.0.1",
};

interface BidiFrame {
  browsingContext: { navigate(url: string, wait: "complete"): Promise<void> };
}

export async function launchFirefox(preferences: Record<string, unknown> = {}): Promise<Driver> {
  const desktop = await startDesktop();
  try {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findOnPath(...FIREFOX_NAMES),
      // Headless, it has no WebGL without a GPU.
      headless: false,
      env: desktop.env,
      defaultViewport: WINDOW,
      protocolTimeout: SCRIPT_TIMEOUT_MILLISECONDS,
      extraPrefsFirefox: { ...OFF_THE_NETWORK, ...preferences },
    });
    const page = await browser.newPage();
    // `page.goto` also waits to hear that the old page's frames are gone, and when the new page gets a process of its own,
    // Firefox does not always say. BiDi's command answers once the page has loaded.
    const { browsingContext } = page.mainFrame() as unknown as BidiFrame;
    return {
      goto: (url) => browsingContext.navigate(url, "complete"),
      run: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
      key: (key, down) => page.keyboard[down ? "down" : "up"](key as KeyInput),
      click: (x, y) => page.mouse.click(x, y),
      screenshot: () => page.screenshot(),
      close: () => browser.close().finally(desktop.close),
    };
  } catch (error) {
    await desktop.close();
    throw error;
  }
}
