// Online play under `mote run`: a save reaches a running match, and the author is told what would break one.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import type { Difference } from "../../../engine/console/states.ts";
import { errorText } from "../../../engine/lua/error-text.ts";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import { type Conditions, ImpairedLink } from "../../../engine/net/link/simulated.ts";
import type { Online } from "../../../engine/net/online.ts";
import { joinRecordings } from "../../../engine/timeline/match-replay.ts";
import type { Recording } from "../../../engine/timeline/recording.ts";
import { element } from "../../dom.ts";
import { attachOnline } from "../../net/attach.ts";
import type { Match, MatchTools } from "../../net/match/match.ts";
import type { Player } from "../../player/player.ts";
import type { DevPage } from "./page.ts";

/** What the page of `mote run --players` writes on each of its frames. */
const frame = (frameElement as HTMLElement | null)?.dataset ?? {};

/** They follow that page's sliders. */
const CONDITIONS: Conditions = {
  get lag() {
    return Number(frame.lag);
  },
  get jitter() {
    return Number(frame.jitter);
  },
  get loss() {
    return Number(frame.loss) / 100;
  },
};

function describe(difference: Difference | undefined): string {
  const where = difference ? `: ${difference.path} was ${difference.here} here and ${difference.there} there` : "";
  return `This screen's game differed from the room's, and was repaired${where}.`;
}

/** Gives whether there is a match to take it. Each screen gets the save, and the host's has all of them join again. */
function takeSave(page: DevPage, { client, session }: Match): boolean {
  if (!client) return false;
  client.cartridge = page.workingCartridge();
  session?.authority?.reload(client.cartridge);
  const error = session?.authority?.console.error;
  if (error) page.warn(errorText(error));
  return true;
}

function takeRestart(page: DevPage, match: Match): boolean {
  if (match.session?.authority) match.restart();
  else if (match.playing) page.toolbar.say("Only the host's screen can restart a match.");
  return match.playing;
}

function withMatch(run: Recording, { session, playing, isOwnGame }: Match): Recording {
  if (!playing) return run;
  const { authority } = session ?? {};
  const played = isOwnGame ? authority?.recording() : undefined;
  if (!authority || !played) throw new Error("Only the screen that opened the room has a recording of the match.");
  return authority.startTick === 0 ? played : joinRecordings(run, authority.startTick, played);
}

/** Of several screens side by side, only the one that is being played is heard, and only the first has its log printed. */
function takePlace(page: DevPage, player: Player, match: Match, room: string): void {
  const isFirst = frame.player === "1";
  for (const type of ["focus", "blur"]) addEventListener(type, () => player.silence(type === "blur"));
  player.silence(!document.hasFocus());
  // A match that has run from the game's very start can keep its state across a save.
  player.held = true;
  page.toolbar.title.after(element("span", { className: "muted" }, `Screen ${frame.player}`));
  page.printsLog = isFirst;
  document.body.classList.toggle("guest-screen", !isFirst);
  if (isFirst) match.host(room);
  else match.join(room, { waits: true, seat: Number(frame.player) - 1 });
}

export function addOnline(page: DevPage, online: Online): void {
  /** The version of the game in which a write has been pointed out. */
  let warnedOf: Cartridge | undefined;
  const tools: MatchTools = {
    codeSwapper,
    wrap: (link, clock) => (frame.room ? new ImpairedLink(link, CONDITIONS, clock, Math.random) : link),
    repaired: (difference) => page.warn(describe(difference)),
    drawn(states, alpha) {
      const { cartridge } = (page.player as Player).console;
      if (warnedOf === cartridge || !states.drawWrote) return;
      const report = states.findDrawWrite(alpha);
      warnedOf = cartridge;
      if (report) page.warn(errorText({ ...report, traceback: [] }));
    },
  };
  // The first console is made before there is a match to do this.
  page.beforeStart.push((host) => {
    host.canGoOnline = true;
  });
  page.afterMount.push(() => {
    const player = page.player as Player;
    const match = attachOnline(player, online, tools);
    page.takeSave = () => takeSave(page, match);
    page.takeRestart = () => takeRestart(page, match);
    page.completeRecording = (run) => withMatch(run, match);
    if (frame.room) takePlace(page, player, match, frame.room);
  });
}
