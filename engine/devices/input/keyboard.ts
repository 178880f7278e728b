import type { Mapping, PadButton } from "./events.ts";
import { ANY_KEY, defaultLabel } from "./keys.ts";
import { SHARED_LAYOUT, SOLO_LAYOUT } from "./layouts.ts";
import { Switches, type SwitchState } from "./switches.ts";

/** The keyboard in its two readings: Tiny's key numbers, which follow the layout, and physical keys, which work pads. */
export class Keyboard {
  readonly keys = new Switches<number>();
  readonly codes = new Switches<string>();
  /** Whether two players sit at it. */
  shared = false;
  remapped: Mapping["keyboard"] = [];
  private readonly labels = new Map<string, string>();

  set(code: string, key: number, down: boolean): void {
    if (!down) {
      // By code, since a modifier may have changed the key's number while it was down.
      this.keys.releaseHolder(code);
      this.codes.release(code, code);
    } else if (!this.codes.is("pressing", code)) {
      if (key !== ANY_KEY) this.keys.press(key, code);
      this.codes.press(code, code);
    }
  }

  isKey(state: SwitchState, key: number): boolean {
    return key === ANY_KEY ? this.keys.any(state) || this.codes.any(state) : this.keys.is(state, key);
  }

  isButton(state: SwitchState, button: PadButton, player: number): boolean {
    return this.codes.any(state) && this.codesOf(button, player).some((code) => this.codes.is(state, code));
  }

  codesOf(button: PadButton, player: number): readonly string[] {
    const chosen = this.remapped[player]?.[button];
    if (chosen !== undefined) return [chosen];
    const defaults = (this.shared ? SHARED_LAYOUT : SOLO_LAYOUT)[player]?.[button] ?? [];
    // A key that was given another job loses its default one.
    return defaults.filter((code) => !this.remapped.some((choices) => Object.values(choices ?? {}).includes(code)));
  }

  learnLabels(labels: Record<string, string>): void {
    for (const [code, label] of Object.entries(labels)) this.labels.set(code, label);
  }

  label(code: string): string {
    return this.labels.get(code) ?? defaultLabel(code);
  }
}
