// Why a link or a room ended. Only the name travels, so no peer can put words of its own on a player's screen.

export const ENDINGS = {
  unreachable: "The server cannot be reached.",
  restarting: "The server is restarting.",
  busy: "The server is too busy to take anybody else.",
  throttled: "There have been too many tries from this network. Wait a minute.",
  version: "This page and the game are from different versions of Mote. Reload both.",
  cartridge: "This page has another version of the game than the room has. Reload it.",
  unknown: "No game has this code. Check it against the screen.",
  unanswered: "Nobody answers to this code. Check it against the screen, and try the same Wi-Fi.",
  insecure: "This needs a page that is served over https, in a browser with WebRTC.",
  taken: "Another screen is already using this code.",
  full: "Every seat is taken.",
  refused: "The server has not let you into this room.",
  expired: "The room was closed, because nobody was in it.",
  left: "The other side has left.",
  silent: "The connection was lost.",
  slow: "The connection is too slow to keep up.",
  replaced: "This seat is now being played from another tab.",
  removed: "This seat was given up on the game's screen.",
  invalid: "The connection was closed, because it carried something that Mote does not send.",
  unsendable: "The game holds too much, or something that cannot be sent to other players.",
  interpreted: "This page forbids eval, which online play needs, so it cannot join.",
  crashed: "The game has stopped with an error.",
} as const;

export type Ending = keyof typeof ENDINGS;

export function endingNamed(name: string, otherwise: Ending): Ending {
  return Object.hasOwn(ENDINGS, name) ? (name as Ending) : otherwise;
}
