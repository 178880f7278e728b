import type { Ending } from "../../engine/net/endings.ts";
import type { Connection } from "./connection.ts";

/** A room as the server sees it, whether a page owns it or the server runs its game. */
export interface Room {
  readonly guestCount: number;
  admit(guest: Connection): void;
  /** Closes every connection in it, and then calls the `closed` that it was made with. */
  close(ending: Ending): void;
}
