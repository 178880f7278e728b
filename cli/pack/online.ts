// The manifest's `online` key.
import * as z from "zod/mini";
import type { Online } from "../../engine/net/online.ts";
import { orElse } from "./json.ts";

const SERVER = 'an address such as "https://rooms.example.com"';
const RELAY = 'a Nostr relay\'s address, such as "wss://relay.example.com"';
const ICE = 'a STUN or TURN server, such as "stun:stun.example.com"';
const EITHER = `${SERVER}, or an object with either "server" or "relays"`;

function address(schemes: RegExp, error: string): z.ZodMiniType<string> {
  const isPlain = ({ search, hash, username }: URL): boolean => !search && !hash && !username;
  const fits = (text: string): boolean => schemes.test(text) && URL.canParse(text) && isPlain(new URL(text));
  return z.string(error).check(z.refine(fits, error));
}

const server = z.pipe(
  address(/^(http|ws)s?:\/\//i, SERVER),
  z.transform((text) => new URL(text).href.replace(/^ws/, "http").replace(/\/?$/, "/")),
);

const ice = z.pipe(
  z.transform((given) => (typeof given === "string" ? { urls: given } : given)),
  z
    .object(
      {
        urls: z.string(ICE).check(z.regex(/^(stun|turn)s?:[^\s/]+$/, ICE)),
        username: z.optional(z.string()),
        credential: z.optional(z.string()),
      },
      ICE,
    )
    .check(
      z.refine(
        ({ urls, username, credential }) => urls.startsWith("stun") || Boolean(username && credential),
        'an object with "urls", "username" and "credential" for a TURN server',
      ),
    ),
);

export const onlineSchema: z.ZodMiniType<Online> = z.pipe(
  z.transform((given) => (typeof given === "string" ? { server: given } : given)),
  z
    .object(
      {
        server: orElse(server, undefined),
        relays: orElse(z.array(address(/^wss?:\/\//i, RELAY)).check(z.minLength(1)), undefined),
        ice: orElse(z.array(ice), undefined),
        direct: orElse(z.boolean(), undefined),
      },
      EITHER,
    )
    .check(
      z.refine(({ server, relays }) => (server === undefined) !== (relays === undefined), EITHER),
      z.refine(({ relays, direct }) => !relays || direct !== false, 'an object with a "server" if "direct" is false'),
    ),
);
