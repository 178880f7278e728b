// What the browser remembers of the debugger, for each game id.
import type { Breakpoint } from "../../../engine/lua/debug/debugger.ts";
import { lineAfterEdit } from "../../../engine/lua/debug/lines.ts";

export interface SavedBreakpoint extends Breakpoint {
  enabled: boolean;
}

export interface DebugSettings {
  open: boolean;
  stopOnError: boolean;
  notify: boolean;
  /** By file, then by line. */
  breakpoints: SavedBreakpoint[];
}

const DEFAULTS: DebugSettings = { open: false, stopOnError: true, notify: false, breakpoints: [] };

export class DebugStore {
  current = DEFAULTS;
  private readonly key: string;

  constructor(gameId: string) {
    // Beside the player's settings, and like them out of reach of a game's saves.
    this.key = `${gameId}:debugger`;
    try {
      this.current = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(this.key) ?? "{}") };
    } catch {
      // Storage is blocked, or holds something else.
    }
  }

  change(changes: Partial<DebugSettings>): void {
    this.current = { ...this.current, ...changes };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.current));
    } catch {
      // The settings then last as long as the page.
    }
  }

  at(file: string, line: number): SavedBreakpoint | undefined {
    return this.current.breakpoints.find((each) => each.file === file && each.line === line);
  }

  /** Takes the place of any breakpoint on its line. */
  put(breakpoint: SavedBreakpoint): void {
    const all = [...this.without(breakpoint), breakpoint];
    this.change({ breakpoints: all.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line) });
  }

  remove(breakpoint: Breakpoint): void {
    this.change({ breakpoints: this.without(breakpoint) });
  }

  /** Keeps each breakpoint with its line of code. */
  followEdits(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): void {
    const moves = this.current.breakpoints.flatMap((from) => {
      const [old, fresh] = [before.get(from.file), after.get(from.file)];
      return old && fresh && old !== fresh ? [{ from, line: lineAfterEdit(old, fresh, from.line) }] : [];
    });
    for (const { from } of moves) this.remove(from);
    for (const { from, line } of moves) this.put({ ...from, line });
  }

  private without({ file, line }: Breakpoint): SavedBreakpoint[] {
    const old = this.at(file, line);
    return this.current.breakpoints.filter((each) => each !== old);
  }
}
