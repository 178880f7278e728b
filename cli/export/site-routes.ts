import { unzipSync } from "fflate/browser";
import { inMegabytes, MAX_CARTRIDGE_BYTES } from "../../engine/cartridge/limits.ts";
import { fixedFile, type Routes } from "../server/http.ts";
import { explaining, UserError } from "../user-error.ts";
import { FRONT_PAGE, type Site } from "./site.ts";

/** Room for the largest cartridge in base64, and the runtime. */
const MAX_UNZIPPED_BYTES = 2 * MAX_CARTRIDGE_BYTES;

/** Serves a zip's files from memory. */
export function zipRoutes(zip: Uint8Array, name: string): Routes {
  let total = 0;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    total += originalSize;
    if (total > MAX_UNZIPPED_BYTES) throw new UserError(`${name} holds more than ${inMegabytes(MAX_UNZIPPED_BYTES)}.`);
    return true;
  };
  const files = explaining(`Cannot unzip ${name}`, () => unzipSync(zip, { filter }));
  if (!files[FRONT_PAGE]) throw new UserError(`${name} is not a web export: it has no ${FRONT_PAGE} at its top.`);
  return siteRoutes(files);
}

export function siteRoutes(files: Site): Routes {
  const routes: Routes = { "GET /": fixedFile(FRONT_PAGE, files[FRONT_PAGE]) };
  for (const [path, content] of Object.entries(files)) routes[`GET /${encodeURI(path)}`] = fixedFile(path, content);
  return routes;
}
