import type { Rumble } from "../../engine/devices/input/events.ts";

/** A jolt that comes later than this feels like a new event. */
const STALE_MILLISECONDS = 100;

/** What a player is holding, if it can shake. */
export type Shakeable = Gamepad | "phone" | undefined;

/** Holds a frame's pulses, the last for each player, until the frame is over and it is known how late they are. */
export class Rumbler {
  private readonly waiting = new Map<number, { pulse: Rumble; at: number }>();
  private readonly shaking = new Map<number, Shakeable>();

  constructor(
    private readonly now: () => number,
    private readonly heldBy: (player: number) => Shakeable,
  ) {}

  request(pulse: Rumble): void {
    this.waiting.set(pulse.player, { pulse, at: this.now() });
  }

  flush(): void {
    for (const [player, { pulse, at }] of this.waiting) {
      if (this.now() - at > STALE_MILLISECONDS) continue;
      const device = this.heldBy(player);
      this.shaking.set(player, device);
      shake(device, pulse.strength, pulse.seconds * 1000);
    }
    this.waiting.clear();
  }

  stop(): void {
    for (const device of this.shaking.values()) shake(device, 0, 0);
    this.shaking.clear();
    this.waiting.clear();
  }
}

function shake(device: Shakeable, strength: number, duration: number): void {
  // A phone's motor has one strength. Safari has no `vibrate`, and Firefox no actuator.
  if (device === "phone") navigator.vibrate?.(strength > 0 ? Math.round(duration) : 0);
  else {
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // It is refused by a pad without such motors, or one that has just gone.
    device?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}
