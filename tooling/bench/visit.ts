// From asking for an exported game to its first picture on the GPU: in Chromium, over loopback, with an empty cache.
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { listen, type Routes } from "../../cli/server/http.ts";

/** The browser takes a while to dispose of the last page, which would count against the next. */
const SETTLING_MS = 1000;

/** Sets `firstFrame` once a frame has drawn, after the log line `marker` if there is one, and the GPU has finished. */
const watchFrames = (marker: string): string => `
  let started = ${marker === ""}, gl;
  for (const level of ["log", "info"]) console[level] = (...words) => { started ||= words.join().includes("${marker}"); };
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...values) { gl = this; drawArrays.apply(this, values); };
  const request = requestAnimationFrame;
  window.firstFrame = new Promise((resolve) => {
    window.requestAnimationFrame = (callback) => request((time) => {
      const counts = started;
      gl = undefined;
      callback(time);
      if (!counts || !gl) return;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    });
  });`;

export async function timeVisit(browser: Browser, routes: Routes, marker = ""): Promise<number> {
  const server = await listen({ routes, port: 0 });
  const page = await browser.newPage({ viewport: { width: 600, height: 600 } });
  try {
    await page.addInitScript(watchFrames(marker));
    await sleep(SETTLING_MS);
    await page.goto(server.url, { waitUntil: "commit" });
    return await page.evaluate<number>("firstFrame");
  } finally {
    await page.close();
    server.close();
  }
}
