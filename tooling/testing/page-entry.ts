// What the player's tests load in the page: the real `Player`, with animation frames and gamepads that the test drives.
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import type { PlayerOptions } from "../../runtime-web/player/options.ts";
import { Player } from "../../runtime-web/player/player.ts";
import { attachPacingGraph } from "../../runtime-web/tools/dev/pacing-graph.ts";

class FakeGamepad {
  connected = true;
  readonly buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  readonly effects: GamepadEffectParameters[] = [];
  readonly vibrationActuator = {
    playEffect: async (_type: string, effect: GamepadEffectParameters) => this.effects.push(effect),
  };

  constructor(
    readonly index: number,
    readonly id: string,
    readonly mapping: string,
    readonly axes: number[],
  ) {}
}

class Rig {
  readonly players: Player[] = [];
  readonly pads: (FakeGamepad | null)[] = [];
  readonly log: string[] = [];
  readonly warnings: string[] = [];
  readonly vibrations: unknown[] = [];
  readonly frames = new Map<number, FrameRequestCallback>();
  readonly attachPacingGraph = attachPacingGraph;
  /** The pointers that are down, as far as the page has heard. A finger's events arrive some time after they were sent. */
  readonly pointers = new Map<number, { x: number; y: number }>();
  private requests = 0;
  private time = 0;

  constructor() {
    window.requestAnimationFrame = (callback) => {
      this.frames.set(++this.requests, callback);
      return this.requests;
    };
    const follow = ({ pointerId, buttons, x, y }: PointerEvent): void => {
      if (buttons === 0) this.pointers.delete(pointerId);
      else this.pointers.set(pointerId, { x, y });
    };
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) addEventListener(type, follow, true);
    window.cancelAnimationFrame = (request) => this.frames.delete(request);
    Object.assign(navigator, {
      getGamepads: () => this.pads,
      vibrate: (pattern: unknown) => this.vibrations.push(pattern),
    });
  }

  get player(): Player {
    return this.players[0];
  }

  async mount(bytes: string, options: PlayerOptions, parent: Element = document.body): Promise<void> {
    await this.leaveEvaluation();
    const cartridge = decodeCartridge(Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0)));
    const hooks = { log: (line: string) => this.log.push(line), warn: (line: string) => this.warnings.push(line) };
    this.players.push(await Player.mount(parent, cartridge, { seed: 0, hooks, ...options }));
  }

  /** A page's content security policy is lifted for as long as a test's own script is running. */
  leaveEvaluation(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve));
  }

  clear(): void {
    for (const player of this.players.splice(0)) player.destroy();
    for (const list of [this.pads, this.log, this.warnings, this.vibrations]) list.length = 0;
  }

  /** Runs display frames, and gives what was logged since the last call. */
  step(count = 1, milliseconds = 1000 / 60): string[] {
    for (let i = 0; i < count; i++) {
      this.time += milliseconds;
      const due = [...this.frames.values()];
      this.frames.clear();
      for (const callback of due) callback(this.time);
    }
    return this.log.splice(0);
  }

  plug(index: number, id = "Pad", mapping = "standard", axes = [0, 0, 0, 0]): FakeGamepad {
    this.pads[index] = new FakeGamepad(index, id, mapping, axes);
    return this.pads[index];
  }
}

declare global {
  var rig: Rig;
}
globalThis.rig = new Rig();
