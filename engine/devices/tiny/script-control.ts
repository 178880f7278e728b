/** A script's own count of ticks, and of seconds as Tiny sums them. */
export interface ScriptTime {
  frame: number;
  seconds: number;
}

/** What a game may know and ask of the console's scripts. */
export interface ScriptControl {
  readonly time: ScriptTime;
  exit(which: number | string): never;
}
