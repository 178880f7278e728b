// The running game, and what an edit does to it.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { PAGE_TIMEOUT_SECONDS } from "../../../engine/cartridge/limits.ts";
import { Console } from "../../../engine/console/console.ts";
import type { ConsoleHost } from "../../../engine/console/host.ts";
import { type ErrorReport, LuaError } from "../../../engine/lua/errors.ts";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import { toLuaString } from "../../../engine/lua/strings.ts";
import { Player } from "../../player/player.ts";
import { type GameFile, SCRIPT } from "./game-file.ts";
import type { Log } from "./log.ts";
import { Program } from "./program.ts";

/** The game shares the editor's thread, so this is how long a half-typed loop can hold the keys up. */
const TYPING_TIMEOUT_SECONDS = 0.25;
const LOOP_CALLBACKS = ["_update", "_draw"];

export interface Trouble {
  report: ErrorReport;
  advice?: string;
}

export class Runner {
  /** Set by each key in the editor, and cleared when the visitor leaves it or restarts. */
  typing = false;
  private player!: Player;
  private program = new Program("");
  private compileError?: ErrorReport;
  private runTrouble?: Trouble;
  /** Whether code has been swapped in since the game started. */
  private swapped = false;
  /** Whether the running game has nothing to do with the editor's code. */
  private outdated = false;

  constructor(
    private readonly file: GameFile,
    private readonly log: Log,
    private readonly show: (trouble: Trouble | undefined) => void,
  ) {}

  async mount(parent: HTMLElement): Promise<void> {
    this.player = await Player.mount(parent, this.file.withCode(""), {
      autofocus: false,
      hooks: {
        error: (report) => this.failed(report),
        warn: (line) => this.log.add(line, "bad"),
        createConsole: (cartridge, host) => this.createConsole(cartridge, host),
      },
    });
  }

  focus(): void {
    this.player.focus();
  }

  open(program: Program): void {
    this.program = program;
    this.typing = false;
    this.start(this.file.withCode(this.compiles() ? program.code : ""));
  }

  /** Where the code does not compile, the last that did starts again. */
  restart(): void {
    this.typing = false;
    this.start(this.compiles() ? this.file.withCode(this.program.code) : this.player.console.cartridge);
  }

  /** The next code that compiles is a new game, with no state to keep. */
  forgetState(): void {
    this.outdated = true;
  }

  takeEdits(): void {
    if (!this.compiles()) return;
    const cartridge = this.file.withCode(this.program.code);
    const { lua } = this.player.console;
    // A program without a loop does all its work at the top level, which a swap only rehearses.
    const loops = LOOP_CALLBACKS.some((name) => lua.get(lua.globals, name) !== undefined);
    if (this.outdated || !loops) this.start(cartridge);
    else {
      this.swapped = true;
      this.player.reload(cartridge);
    }
  }

  /** Checks the program's code, and shows its error if it has one. */
  compiles(): boolean {
    const { lua } = this.player.console;
    this.compileError = undefined;
    try {
      lua.check(toLuaString(this.program.code), SCRIPT);
    } catch (thrown) {
      if (!(thrown instanceof LuaError)) throw thrown;
      this.compileError = lua.report(thrown);
    }
    this.showTrouble();
    return !this.compileError;
  }

  private start(cartridge: Cartridge): void {
    this.outdated = this.swapped = false;
    this.log.clear();
    this.player.restart(cartridge);
  }

  private createConsole(cartridge: Cartridge, host: ConsoleHost): Console {
    const isTyping = (): boolean => this.typing;
    return new Console(cartridge, {
      ...host,
      codeSwapper,
      storage: this.program,
      log: (line) => this.log.add(line),
      get timeoutSeconds(): number {
        return isTyping() ? TYPING_TIMEOUT_SECONDS : PAGE_TIMEOUT_SECONDS;
      },
      get adaptsTimeout(): boolean {
        return !isTyping();
      },
    });
  }

  private failed(report: ErrorReport | undefined): void {
    this.runTrouble = report && { report, advice: this.adviceOn(report) };
    this.showTrouble();
  }

  private adviceOn({ message }: ErrorReport): string | undefined {
    if (message.includes(`more than ${TYPING_TIMEOUT_SECONDS} s`)) {
      return `That is the limit while you type. Restart allows ${PAGE_TIMEOUT_SECONDS} s.`;
    }
    const skipsInit = this.swapped && this.program.code.includes("_init");
    return skipsInit ? "An edit does not run _init again. Restart does." : undefined;
  }

  private showTrouble(): void {
    this.show(this.compileError ? { report: this.compileError } : this.runTrouble);
  }
}
