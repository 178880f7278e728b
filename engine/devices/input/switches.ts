/** Down now; went down since the last tick; came up since the last tick. */
export type SwitchState = "pressing" | "pressed" | "released";

/**
 * Keys or buttons, with their changes latched until the next tick, so that a tap shorter than a tick is seen exactly
 * once. Several holders may hold one switch, as the two Shift keys do: it is down until the last lets go.
 */
export class Switches<T> {
  readonly pressed = new Set<T>();
  readonly released = new Set<T>();
  readonly holders = new Map<T, Set<string>>();

  beginTick(): void {
    // Clearing allocates, even when there is nothing to clear.
    if (this.pressed.size > 0) this.pressed.clear();
    if (this.released.size > 0) this.released.clear();
  }

  is(state: SwitchState, name: T): boolean {
    return state === "pressing" ? this.holders.has(name) : this[state].has(name);
  }

  any(state: SwitchState): boolean {
    return (state === "pressing" ? this.holders : this[state]).size > 0;
  }

  down(): T[] {
    return [...this.holders.keys()];
  }

  isHeldBy(name: T, holder: string): boolean {
    return this.holders.get(name)?.has(holder) ?? false;
  }

  press(name: T, holder: string): void {
    if (!this.holders.has(name)) this.pressed.add(name);
    this.hold(name, holder);
  }

  /** Puts a switch down without a press. */
  hold(name: T, holder: string): void {
    this.holders.set(name, (this.holders.get(name) ?? new Set<string>()).add(holder));
  }

  release(name: T, holder: string): void {
    const holders = this.holders.get(name);
    if (!holders?.delete(holder) || holders.size > 0) return;
    this.holders.delete(name);
    this.released.add(name);
  }

  releaseHolder(holder: string): void {
    for (const name of this.holders.keys()) this.release(name, holder);
  }

  releaseAll(): void {
    for (const name of this.holders.keys()) this.released.add(name);
    this.holders.clear();
  }
}
