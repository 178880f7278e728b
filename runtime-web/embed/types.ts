// Published with `mote-engine/web`, so it imports nothing.

/** What `page.send(name, value)` sent. */
export interface GameMessage {
  name: string;
  // biome-ignore lint/suspicious/noExplicitAny: as from JSON.parse, it is whatever the game's author made it.
  value: any;
}

export interface GameEvents {
  message: CustomEvent<GameMessage>;
  /** The player has opened or closed the pause menu. */
  menuopen: Event;
  menuclose: Event;
}

export interface MountedGame {
  addEventListener<T extends keyof GameEvents>(
    type: T,
    listener: (event: GameEvents[T]) => void,
    options?: AddEventListenerOptions,
  ): void;
  removeEventListener<T extends keyof GameEvents>(type: T, listener: (event: GameEvents[T]) => void): void;
  /** For `page.receive()` in a coming tick. It throws if the value is not plain data, or is larger than 60 kB as JSON. */
  send(name: string, value?: unknown): void;
  /** What `page.seat()` gives for this screen's player, and what the page brings when it joins a match. At most 2 kB. */
  setSeat(data: unknown): void;
  pause(): void;
  resume(): void;
  /** Silences the game, as for an advert, and leaves the player's own volume as it is. */
  mute(): void;
  unmute(): void;
  restart(): void;
  /** Ends the game and removes it from the page. */
  destroy(): void;
}
