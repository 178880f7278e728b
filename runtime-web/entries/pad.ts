// The controller. In an export of one file it shares the page with the game, and takes it over only for a `#pad=` link.
import { Controller } from "../controller/controller.ts";
import { element } from "../dom.ts";
import { pairingFor, readOnline } from "../net/pairing.ts";

if (/^#pad(=|$)/.test(location.hash) || !document.querySelector("mote-game")) {
  const pairing = pairingFor(readOnline());
  const home = element("main");
  document.body.replaceChildren(home);
  new Controller(home, pairing);
}
