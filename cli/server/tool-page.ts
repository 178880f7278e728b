import { existsSync, readFileSync } from "node:fs";
import { htmlPage } from "../html.ts";
import { webFilePath } from "../installation.ts";
import { fixedFile, type Routes } from "./http.ts";

/**
 * Serves `runtime-web/entries/<entry>.ts` as the front page, with the tools' stylesheet and any that it imports. `tag` is
 * the markup that loads it.
 */
export function toolRoutes(entry: string, title: string, tag = `<script src="${entry}.js"></script>`): Routes {
  const styles = ["tools.css", `${entry}.css`].filter((name) => existsSync(webFilePath(name)));
  const page = htmlPage({
    title,
    head: ['<link rel="icon" href="data:,">', ...styles.map((name) => `<link rel="stylesheet" href="${name}">`)],
    body: [tag],
  });
  const files = [...styles, `${entry}.js`].map((name) => [
    `GET /${name}`,
    fixedFile(name, readFileSync(webFilePath(name))),
  ]);
  return { "GET /": fixedFile("index.html", page), ...Object.fromEntries(files) };
}
