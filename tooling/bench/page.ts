import type { Browser, Page } from "playwright-core";

/** The browser is handed this page; nothing listens there. */
const PAGE_URL = "http://localhost/bench";
/** Without these, a page's clock moves in steps of 0.1 ms. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** An empty page with a precise clock. */
export async function openBlankPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.route(PAGE_URL, (route) => route.fulfill({ headers: ISOLATION, contentType: "text/html", body: "" }));
  await page.goto(PAGE_URL);
  return page;
}
