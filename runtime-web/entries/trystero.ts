// Goes before the runtime and the controller in an export that pairs through public relays (see net/relay-pairing.ts).
import { joinRoom } from "@trystero-p2p/nostr";

globalThis.moteJoinRoom = joinRoom;
