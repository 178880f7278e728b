import { existsSync, readFileSync } from "node:fs";
import { htmlPage } from "../html.ts";
import { webFilePath } from "../installation.ts";
import { fixedFile, type Routes } from "./http.ts";

/** Serves `runtime-web/entries/<entry>.ts` as the front page, with the tools' stylesheet and any that it imports. */
export function toolRoutes(entry: string, title: string): Routes {
  const styles = ["tools.css", `${entry}.css`].filter((name) => existsSync(webFilePath(name)));
  const page = htmlPage({
    title,
    head: ['<link rel="icon" href="data:,">', ...styles.map((name) => `<link rel="stylesheet" href="${name}">`)],
    body: [`<script src="${entry}.js"></script>`],
  });
  const files = [...styles, `${entry}.js`].map((name) => [
    `GET /${name}`,
    fixedFile(name, readFileSync(webFilePath(name))),
  ]);
  return { "GET /": fixedFile("index.html", page), ...Object.fromEntries(files) };
}
