/** A part of the game's picture, in its pixels. */
export interface Square {
  x: number;
  y: number;
  size: number;
}

/** What a game asks of its page. It never hears back, so it runs the same where nobody is listening. */
export type NetRequest = { kind: "phones" } & Square;
