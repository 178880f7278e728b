/** A part of the game's picture, in its pixels. */
export interface Square {
  x: number;
  y: number;
  size: number;
}

/** What a game asks of its page. It never hears back, so it runs the same where nobody is listening. */
export type NetRequest = ({ kind: "phones" | "invite" } & Square) | { kind: "host" } | { kind: "join"; code?: string };

/** What the `net` library takes from a console's host. */
export interface NetHost {
  net?(request: NetRequest): void;
  /** Whether other screens play the same ticks. Those then have their own screen and cameras, apart from the frames'. */
  inMatch?: boolean;
  /** Whether the page has a way to find other players. */
  canGoOnline?: boolean;
  /** In a match, the players who are at this screen, from 0. Without it, all are. */
  seatsHere?(): readonly number[];
}
