// Keeps a debugger on whichever console the page is playing, for as long as the panel is open.
import type { Console } from "../../../engine/console/console.ts";
import { type Breakpoint, Debugger, type StepKind, type Stop } from "../../../engine/lua/debug/debugger.ts";
import type { DebugFrame } from "../../../engine/lua/debug/frames.ts";
import { CodeLines } from "../../../engine/lua/debug/lines.ts";
import type { Player } from "../../player/player.ts";
import type { DevPage } from "../dev/page.ts";
import { DebugStore } from "./store.ts";

export interface Pause extends Stop {
  /** Innermost first. */
  frames: DebugFrame[];
}

export class DebugSession {
  /** Called when the game pauses or goes on, or its code changes. */
  onChange = (): void => {};
  store: DebugStore;
  /** There is none while the panel is closed, or on the fengari tier. */
  engine?: Debugger;
  pause?: Pause;
  /** The scripts as they are running, as Lua strings. */
  sources: ReadonlyMap<string, string>;
  /** Whether a save is waiting for the paused tick to end. */
  saveIsWaiting = false;
  private attachedTo?: Console;
  private gameId: string;
  /** By file, for `sources`. */
  private readonly codeLines = new Map<string, CodeLines>();

  constructor(
    private readonly page: DevPage,
    private readonly player: Player,
  ) {
    const { manifest, sources } = this.game.cartridge;
    this.gameId = manifest.id;
    this.store = new DebugStore(manifest.id);
    this.sources = sources;
    page.beforeSeek.push(() => this.sync());
    page.afterSwap.push(() => this.sync());
    page.afterReload.push(() => this.reloaded());
  }

  get game(): Console {
    return this.player.console;
  }

  linesOf(file: string): CodeLines {
    const lines = this.codeLines.get(file) ?? new CodeLines(this.sources.get(file) ?? "");
    this.codeLines.set(file, lines);
    return lines;
  }

  /** An edit may leave a breakpoint on a comment, or in a file that is gone. */
  hasCode({ file, line }: Breakpoint): boolean {
    return this.linesOf(file).has(line);
  }

  /** Brings the engine into line with the page's console and the store. */
  sync(): void {
    const { game } = this;
    // On its way to another tick, the console goes through earlier code, and must not stop in it.
    const { seeking } = this.page;
    if (!seeking) this.followCode();
    const { open, stopOnError, breakpoints } = this.store.current;
    // A match cannot wait for a debugger.
    const wanted = open && !seeking && !this.player.pilot && game.lua.tier === "compiled" ? game : undefined;
    if (wanted !== this.attachedTo) this.attach(wanted);
    if (this.engine) this.engine.stopOnError = stopOnError;
    this.engine?.setBreakpoints(breakpoints.filter(({ enabled }) => enabled));
    this.saveIsWaiting &&= game.paused;
    if (!game.paused) this.pause = undefined;
    else if (this.engine && !this.pause) this.paused(this.engine);
    this.onChange();
  }

  resumeOrPause(): void {
    if (this.pause) this.resume();
    else {
      this.engine?.pause();
      this.reachNextLine();
    }
  }

  step(kind: StepKind): void {
    this.engine?.step(kind);
    this.resume();
    this.reachNextLine();
  }

  private paused(engine: Debugger): void {
    this.pause = { ...(engine.stop as Stop), frames: engine.frames() };
    const { reason, error } = this.pause;
    if (reason === "error" && error) this.page.printEarly(error);
  }

  private resume(): void {
    this.pause = undefined;
    this.game.resume();
    this.sync();
  }

  /** The next line may be in the next tick, which a paused timeline would never run. */
  private reachNextLine(): void {
    if (this.player.held && !this.game.paused) this.player.step();
  }

  private attach(game: Console | undefined): void {
    const previous = this.attachedTo;
    this.engine?.detach();
    this.attachedTo = game;
    this.pause = undefined;
    this.engine = game && new Debugger(game.lua);
    // The game is paused only once the call that is running has returned.
    this.engine?.attach(() => queueMicrotask(() => this.sync()));
    // A console that has been replaced is dropped as it is: the rest of its tick might write a save.
    if (previous === this.game) previous.resume();
  }

  private followCode(): void {
    const { manifest, sources } = this.game.cartridge;
    if (manifest.id !== this.gameId) {
      const { open } = this.store.current;
      this.gameId = manifest.id;
      this.store = new DebugStore(manifest.id);
      this.store.change({ open });
    }
    this.store.followEdits(this.sources, sources);
    if (sources !== this.sources) this.codeLines.clear();
    this.sources = sources;
  }

  private reloaded(): void {
    this.engine?.forgetErrors();
    this.saveIsWaiting = this.game.paused;
    // The tick has failed, so nothing of it is left to step through, and the save is likely the fix.
    if (this.pause?.reason === "error") this.resume();
    else this.sync();
  }
}
