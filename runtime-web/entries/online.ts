// The runtime that players download in place of mote.ts, when the game's manifest has `online`.
import { startPage } from "../embed/start-page.ts";
import { attachOnline } from "../net/attach.ts";
import { readOnline } from "../net/pairing.ts";

const online = readOnline();

startPage((player) => attachOnline(player, online));
