// The page of `mote run`: the very player that ships, fed with each save. Tools add themselves through its members.

import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { PAGE_SCRIPT } from "../../../engine/cartridge/exported-page.ts";
import { Console } from "../../../engine/console/console.ts";
import type { ConsoleHost } from "../../../engine/console/host.ts";
import { vetSources } from "../../../engine/console/reload.ts";
import { pieceToWav } from "../../../engine/devices/sound/offline.ts";
import type { ErrorReport } from "../../../engine/lua/errors.ts";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import type { LuaTable } from "../../../engine/lua/values.ts";
import type { FileKind, Status } from "../../../engine/net/dev-protocol.ts";
import type { Recording } from "../../../engine/timeline/recording.ts";
import { element } from "../../dom.ts";
import { GameHandle, runPageScript } from "../../embed/handle.ts";
import { Player } from "../../player/player.ts";
import { Connection } from "./connection.ts";
import { ErrorOverlay } from "./error-overlay.ts";
import { attachPacingGraph } from "./pacing-graph.ts";
import { SoundSaver } from "./sound-saver.ts";
import { Toolbar } from "./toolbar.ts";

const INIT_HINT = "A save does not run _init again. If you changed it, F2 restarts the game.";

interface ShownError {
  report: ErrorReport;
  /** The version of the game that its line is in. */
  code?: Cartridge;
  hint?: string;
}

/** Some editors empty a file and then write it. Running the empty script would throw the game's state away. */
function keepingEmptiedScripts(running: Cartridge, saved: Cartridge): Cartridge {
  const sources = new Map(saved.sources);
  for (const [path, source] of running.sources) if (sources.get(path) === "") sources.set(path, source);
  return { ...saved, sources };
}

function loadPageScript(): Promise<unknown> {
  return new Promise((settled) =>
    document.head.append(element("script", { src: PAGE_SCRIPT, onload: settled, onerror: settled })),
  );
}

export class DevPage {
  readonly toolbar = new Toolbar();
  /** A row that holds the game. A tool's panel goes beside it. */
  readonly main = element("main");
  /** Each may change the host of a console that is about to be made. */
  readonly beforeStart: ((host: ConsoleHost) => void)[] = [];
  /** There is now a player, and no tick has run. `input` is what `--input` named. */
  readonly afterMount: ((input: Recording | undefined) => void)[] = [];
  /** The console is about to be taken through other ticks, and is `seeking` until the next swap. */
  readonly beforeSeek: (() => void)[] = [];
  /** The player has another console, or the same at another tick. */
  readonly afterSwap: (() => void)[] = [];
  readonly afterReload: (() => void)[] = [];
  readonly afterTick: ((game: Console) => void)[] = [];
  /** Gives whether it has dealt with a save, which the player is then not given. */
  takeSave?: () => boolean;
  /** The same for a restart. */
  takeRestart?: () => boolean;
  /** Adds to the run's recording what has been played outside it. It throws if that cannot be done. */
  completeRecording = (recording: Recording): Recording => recording;
  makeConsole = (cartridge: Cartridge, host: ConsoleHost): Console => new Console(cartridge, host);
  printsLog = true;
  seeking = false;
  /** There is none until the game's folder has packed once. */
  player?: Player;
  /** As it was last saved. The console's own may be older, where a file does not compile. */
  cartridge?: Cartridge;
  private readonly screen = element("div", { className: "screen" });
  private readonly overlay = new ErrorOverlay(() => this.player?.focus());
  private readonly connection: Connection;
  private status?: Status;
  private error?: ShownError;
  /** A save that did not compile. It outlasts the console that reported it, which a rewind replaces. */
  private syntaxError?: ShownError;
  /** The globals that were current at the last save. A script that starts again has new ones. */
  private savedInto?: LuaTable;
  private printedEarly?: ErrorReport;
  private reloading = false;
  private saveAwaitsSeek = false;
  private sign = "";
  /** What `sfx.save()` wrote. A later reload must not load it, since the game may have edited its sounds since. */
  private savedSound?: Cartridge["sound"];
  /** Saves that arrive while the player is being mounted wait their turn. */
  private updates = Promise.resolve();

  constructor() {
    this.main.append(element("div", { className: "stage grow" }, this.screen, this.overlay.element));
    document.body.append(this.main, this.toolbar.element);
    this.toolbar.add({ label: "Restart", shortcut: "F2", run: () => this.restart() });
    this.connection = new Connection({
      connected: (isConnected) => {
        this.toolbar.offline.hidden = isConnected;
      },
      update: (status, cartridge) => {
        this.updates = this.updates.then(() => this.update(status, cartridge)).catch(reportError);
      },
    });
  }

  restart(): void {
    this.connection.send({ kind: "restart" });
    if (!this.player || this.takeRestart?.()) return;
    this.syntaxError = undefined;
    this.saveAwaitsSeek = false;
    this.player.restart(this.cartridge);
  }

  beginSeek(): void {
    if (this.seeking) return;
    this.seeking = true;
    this.player?.audio.send({ kind: "silence" });
    for (const listener of this.beforeSeek) listener();
  }

  createHost(): ConsoleHost {
    return { ...(this.player as Player).createHost(), codeSwapper };
  }

  /** The game as last saved, but with the running source of any file that does not compile. */
  workingCartridge(): Cartridge {
    const { lua, cartridge: running } = (this.player as Player).console;
    const { cartridge, error } = vetSources(lua, running, keepingEmptiedScripts(running, this.cartridge ?? running));
    if (error) this.toolbar.say(`${lua.report(error).file} does not compile, so its last good version runs.`, "bad");
    return cartridge;
  }

  /** Puts text before the game's name in the browser's tab. */
  setSign(sign: string): void {
    this.sign = sign;
    document.title = sign + (this.cartridge?.manifest.name ?? "");
  }

  /** Writes a file into the game's folder, and says how that went. */
  async save(kind: FileKind, content: Uint8Array | string | Promise<Uint8Array | string>): Promise<boolean> {
    try {
      this.toolbar.say(`Saved ${await this.connection.save(kind, await content)}`, "good");
      return true;
    } catch (error) {
      this.warn((error as Error).message);
      return false;
    }
  }

  /** Prints an error that the debugger has stopped at. The game itself reports it only once it is resumed. */
  printEarly(report: ErrorReport): void {
    this.print(report);
    this.printedEarly = report;
  }

  private async update(status: Status, cartridge: Cartridge | undefined): Promise<void> {
    const before = this.status;
    if (before && JSON.stringify(before.run) !== JSON.stringify(status.run)) return location.reload();
    this.status = status;
    if (!status.reload && cartridge?.sound !== this.cartridge?.sound) this.savedSound = cartridge?.sound;
    this.cartridge = cartridge;
    for (const warning of status.warnings) if (!before?.warnings.includes(warning)) this.toolbar.say(warning, "bad");
    if (cartridge) {
      this.setSign(this.sign);
      this.toolbar.title.textContent = cartridge.manifest.name;
      if (!this.player) await this.mount(cartridge, status);
      else if (status.reload && !this.takeSave?.()) this.reload(this.player, cartridge);
    }
    this.showTrouble();
  }

  private async mount(cartridge: Cartridge, { run }: Status): Promise<void> {
    const { tier, seed, timeoutSeconds } = run;
    const input = run.input === undefined ? undefined : await this.connection.input();
    if (run.pageScript !== undefined) await loadPageScript();
    const player = await Player.mount(this.screen, cartridge, {
      tier,
      seed,
      timeoutSeconds,
      hooks: {
        log: (line) => this.printsLog && this.connection.send({ kind: "log", line }),
        warn: (line) => this.warn(line),
        error: (report) => this.setError(report),
        createConsole: (code, host) => this.createConsole(code, host),
        afterTick: () => {
          for (const listener of this.afterTick) listener(player.console);
        },
      },
    });
    const soundSaver = new SoundSaver((body) => this.save("sound", body));
    player.audio.files = {
      saveBank: (bank) => soundSaver.save(bank, player.console.cartridge.sound),
      exportPiece: (piece) => this.save("sfx", pieceToWav(piece)),
    };
    // The pause menu restarts the game too.
    player.addOns.push({ introduce: () => this.swapped(player) });
    attachPacingGraph(player);
    this.player = player;
    runPageScript(new GameHandle(player)).catch((error) => this.warn(`The page script failed: ${error}`));
    for (const listener of this.afterMount) listener(input);
  }

  private createConsole(cartridge: Cartridge, host: ConsoleHost): Console {
    host.codeSwapper = codeSwapper;
    for (const adjust of this.beforeStart) adjust(host);
    return this.makeConsole(cartridge, host);
  }

  private swapped(player: Player): void {
    this.seeking = false;
    for (const listener of this.afterSwap) listener();
    if (this.saveAwaitsSeek && this.cartridge) this.reload(player, this.cartridge);
  }

  private reload(player: Player, cartridge: Cartridge): void {
    this.saveAwaitsSeek = this.seeking;
    if (this.seeking) return;
    const running = player.console.cartridge;
    const sound = cartridge.sound === this.savedSound ? running.sound : cartridge.sound;
    this.savedInto = player.console.lua.globals;
    this.reloading = true;
    this.syntaxError = undefined;
    const shows = player.reload({ ...keepingEmptiedScripts(running, cartridge), sound });
    if (!shows && !player.console.paused) this.toolbar.say("Your save shows at the next tick.");
    this.reloading = false;
    for (const listener of this.afterReload) listener();
  }

  warn(line: string): void {
    this.toolbar.say(line, "bad");
    this.connection.send({ kind: "warn", line });
  }

  private setError(report: ErrorReport | undefined): void {
    // A save that waited for the debugger is compiled later, and a syntax error is in no call.
    const inNoCall = report?.traceback.length === 0;
    const isOfSave = this.reloading || inNoCall;
    const hint = report && this.mayLackInit(report) ? INIT_HINT : undefined;
    this.error = report && { report, hint, code: isOfSave ? this.cartridge : this.player?.console.cartridge };
    if (inNoCall) this.syntaxError = this.error;
    if (report) this.print(report);
    this.showTrouble();
  }

  private print(report: ErrorReport): void {
    const { file, line, message } = this.printedEarly ?? {};
    this.printedEarly = undefined;
    if (file === report.file && line === report.line && message === report.message) return;
    this.connection.send({ kind: "error", report });
    if (this.mayLackInit(report)) this.connection.send({ kind: "warn", line: INIT_HINT });
  }

  /** Whether the error may come from something that a save added to `_init`. */
  private mayLackInit({ message, traceback }: ErrorReport): boolean {
    const lua = this.player?.console.lua;
    if (!lua?.globals || lua.globals !== this.savedInto || traceback.length === 0) return false;
    return /\bnil\b/.test(message) && lua.isFunction(lua.get(lua.globals, "_init"));
  }

  private showTrouble(): void {
    const problem = this.status?.problem;
    const error = this.error ?? this.syntaxError;
    if (problem) this.overlay.show({ message: problem, traceback: [] });
    else if (error) this.overlay.show(error.report, error.code, error.hint);
    else this.overlay.clear();
  }
}
