// Online play under `mote run`: a save reaches a running match, and the author is told what would break one.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import type { Difference, States } from "../../../engine/console/states.ts";
import { errorText } from "../../../engine/lua/error-text.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import type { Clock } from "../../../engine/net/link/platform.ts";
import { type Conditions, ImpairedLink } from "../../../engine/net/link/simulated.ts";
import { createMatchConsole } from "../../../engine/net/match/match-console.ts";
import type { MatchStart, Moment } from "../../../engine/net/match/wire/messages.ts";
import type { Online } from "../../../engine/net/online.ts";
import { attachOnline } from "../../net/attach.ts";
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

/** The state of a match after a save. A change to its code restarts the script, with everybody in their seats. */
function afterSave(player: Player, running: Cartridge, saved: Cartridge, moment: Moment): MatchStart {
  const { now, timeoutSeconds, log, warn, error } = player.createHost();
  const host = { now, timeoutSeconds, log, warn, error };
  const { console: game, states } = createMatchConsole(running, moment, host);
  states.load(moment.state);
  game.reload(saved);
  return { ...moment, state: states.toBytes() };
}

export function addOnline(page: DevPage, online: Online): void {
  let hasFoundWrite = false;
  const tools = {
    wrap: (link: Link, clock: Clock): Link =>
      frame.room ? new ImpairedLink(link, CONDITIONS, clock, Math.random) : link,
    repaired: (difference?: Difference): void => page.warn(describe(difference)),
    drawn(states: States, alpha: number): void {
      if (hasFoundWrite || !states.drawWrote) return;
      const report = states.findDrawWrite(alpha);
      hasFoundWrite = true;
      if (report) page.warn(errorText({ ...report, traceback: [] }));
    },
  };
  page.beforeStart.push((host) => {
    host.keepsStates = true;
  });
  page.afterMount.push(() => {
    const player = page.player as Player;
    const match = attachOnline(player, online, tools);
    page.takeSave = () => {
      if (!match.playing) return false;
      const [running, saved] = [player.console.cartridge, page.workingCartridge()];
      hasFoundWrite = false;
      match.changeCartridge(saved, (moment) => afterSave(player, running, saved, moment));
      return true;
    };
    if (!frame.room) return;
    // Of several screens side by side, only the one that is being played is heard, and only the first has its log printed.
    for (const type of ["focus", "blur"]) addEventListener(type, () => player.silence(type === "blur"));
    player.silence(!document.hasFocus());
    page.printsLog = frame.player === "1";
    if (frame.player === "1") match.host(frame.room);
    else match.join(frame.room, { waits: true });
  });
}
