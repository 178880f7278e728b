// A page whose game is followed through its `console.log`.
import type { BrowserContext, Page } from "playwright-core";
import { expect } from "vitest";

const PATIENCE = { timeout: 20_000, interval: 10 };

export interface WatchedPage {
  page: Page;
  /** Every line so far. */
  log: string[];
  /** Exceptions that the page did not catch. */
  errors: string[];
  /** Waits for a line that matches, logged after the one that the last call gave. */
  next(pattern: string | RegExp): Promise<string>;
}

/** `expect.poll`, with time to spare for a busy machine. */
export function eventually<T>(read: () => T): ReturnType<typeof expect.poll<T>> {
  return expect.poll(read, PATIENCE);
}

export async function watchPage(context: BrowserContext, url: string): Promise<WatchedPage> {
  const page = await context.newPage();
  const [log, errors]: string[][] = [[], []];
  page.on("console", (message) => message.type() === "log" && log.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  let read = 0;
  const next = async (pattern: string | RegExp): Promise<string> => {
    const fits = (line: string): boolean => (typeof pattern === "string" ? line === pattern : pattern.test(line));
    const wanted = typeof pattern === "string" ? pattern : expect.stringMatching(pattern);
    await eventually(() => [...log.slice(read), ...errors]).toContainEqual(wanted);
    read += log.slice(read).findIndex(fits) + 1;
    return log[read - 1];
  };
  return { page, log, errors, next };
}
