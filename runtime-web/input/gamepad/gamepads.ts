// Gamepads and their seats. A pad keeps its seat whoever else comes or goes, and gets it back after a flat battery.
import { type InputEvent, PAD_BUTTONS, type PadButton, PLAYER_COUNT } from "../../../engine/devices/input/events.ts";
import type { SeatRegistry } from "../../../engine/net/seat-registry.ts";
import type { SettingsStore } from "../../settings/settings.ts";
import { type FullLayout, labelsOf, layoutOf } from "./layouts.ts";
import { GamepadReader } from "./reader.ts";

export interface Seat {
  player: number;
  reader: GamepadReader;
  layout: FullLayout;
  /** A pad that the browser knows works the menu as printed, however it is remapped for the game. */
  menuLayout: FullLayout;
  /** What the console has been told. Without it, whatever is down counts as held from before. */
  sent?: { buttons: Set<PadButton>; x: number; y: number };
}

export class Gamepads {
  /** By player. */
  readonly seats: (Seat | undefined)[] = Array(PLAYER_COUNT).fill(undefined);
  private readonly readers = new Map<number, GamepadReader>();

  constructor(
    private readonly registry: SeatRegistry,
    private readonly settings: SettingsStore,
    private readonly send: (event: InputEvent) => void,
    private readonly warn: (line: string) => void,
  ) {}

  get seated(): Seat[] {
    return this.seats.filter((seat) => seat !== undefined);
  }

  /** Reads every pad, and seats and unseats them. */
  poll(): void {
    const gamepads = connectedGamepads();
    for (const [index, reader] of this.readers) {
      if (!gamepads.some((gamepad) => gamepad.index === index && gamepad.id === reader.gamepad.id)) this.remove(reader);
    }
    for (const gamepad of gamepads) {
      const reader = this.readers.get(gamepad.index) ?? new GamepadReader(gamepad);
      this.readers.set(gamepad.index, reader);
      const { hat } = reader;
      reader.read(gamepad);
      // Chromium gives 0 for every axis until the pad's first report.
      if (reader.hat !== hat) this.announce();
      if (reader.proven && !this.seats.some((seat) => seat?.reader === reader)) this.seat(reader);
    }
  }

  /** Tells the console what has changed since it was last told. */
  report(): void {
    for (const seat of this.seats) if (seat) this.reportSeat(seat);
  }

  /** The console has let go of everything. */
  forget(): void {
    for (const seat of this.seated) seat.sent = undefined;
  }

  /** Tells the console who is seated, with the layouts now in the settings. */
  announce(): void {
    this.seats.forEach((seat, player) => {
      if (seat) this.take(player, seat.reader);
    });
  }

  private seat(reader: GamepadReader): void {
    const { id, index, mapping } = reader.gamepad;
    const player = this.registry.take("gamepad", [`${index} ${id}`, id]);
    if (player === undefined) return;
    if (mapping !== "standard" && !this.settings.current.gamepads[id]) {
      this.warn(`This browser does not know the layout of "${id}". Set its buttons under Controls in the pause menu.`);
    }
    this.take(player, reader);
  }

  private take(player: number, reader: GamepadReader): void {
    const { gamepad, hat } = reader;
    const layout = layoutOf(gamepad, this.settings.current.gamepads[gamepad.id], hat);
    const menuLayout = gamepad.mapping === "standard" ? layoutOf(gamepad) : layout;
    this.seats[player] = { player, reader, layout, menuLayout, sent: this.seats[player]?.sent };
    this.send({ type: "seat", player, connected: true, labels: labelsOf(reader.gamepad, layout) });
  }

  private remove(reader: GamepadReader): void {
    this.readers.delete(reader.gamepad.index);
    const player = this.seats.findIndex((seat) => seat?.reader === reader);
    if (player < 0) return;
    this.seats[player] = undefined;
    this.registry.leave(player);
    this.send({ type: "seat", player, connected: false });
  }

  private reportSeat(seat: Seat): void {
    const { player, reader, layout } = seat;
    const held = !seat.sent;
    seat.sent ??= { buttons: new Set(), x: 0, y: 0 };
    const { sent } = seat;
    for (const button of PAD_BUTTONS) {
      const down = reader.down.has(layout[button]);
      if (down === sent.buttons.has(button)) continue;
      if (down) sent.buttons.add(button);
      else sent.buttons.delete(button);
      this.send({ type: "pad", player, source: "gamepad", button, down, ...(held && { held }) });
    }
    const { x, y } = reader;
    if (x === sent.x && y === sent.y) return;
    Object.assign(sent, { x, y });
    this.send({ type: "stick", player, source: "gamepad", x, y });
  }
}

function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad): gamepad is Gamepad => gamepad?.connected === true);
  } catch {
    // A frame's permissions can forbid gamepads, and some browsers have none on plain http.
    return [];
  }
}
