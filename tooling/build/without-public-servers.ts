// Trystero comes with lists of public relays and STUN servers to fall back on. A game contacts only what its author
// named, so the lists are emptied.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const LIST = /^const (defaultRelayUrls|defaultIceServers) = [^;]*;/m;

export const withoutPublicServers: Plugin = {
  name: "without-public-servers",
  setup(build): void {
    build.onLoad(
      { filter: /@trystero-p2p[\\/](nostr[\\/]dist[\\/]index|core[\\/]dist[\\/]peer)\.mjs$/ },
      async ({ path }) => {
        const source = await readFile(path, "utf8");
        if (!LIST.test(source)) throw new Error(`${path} no longer has its default servers where they were.`);
        return { contents: source.replace(LIST, "const $1 = [];") };
      },
    );
  },
};
