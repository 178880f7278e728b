/** What a test or a benchmark can do in any of the three browsers: the little that plain WebDriver allows. */
export interface Driver {
  goto(url: string): Promise<void>;
  /** Evaluates JavaScript in the top page, awaits it, and gives its value as JSON would. */
  run<T>(expression: string): Promise<T>;
  /** Takes a character, or a name such as "ArrowDown", "Enter" or "Escape". */
  key(key: string, down: boolean): Promise<void>;
  click(x: number, y: number): Promise<void>;
  /** A PNG that holds the page as it is shown. */
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

export const WINDOW = { width: 800, height: 600 };
/** A benchmark's single call may take this long. */
export const SCRIPT_TIMEOUT_MILLISECONDS = 300_000;
