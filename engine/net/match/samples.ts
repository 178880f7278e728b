// Which of a screen's samples a tick plays. The authority decides by this, and a client guesses by it.
import type { InputEvent } from "../../devices/input/events.ts";
import type { Sample } from "./wire/packets.ts";

export interface QueuedSample extends Sample {
  /** The keys and buttons that it moves, and those of them that it puts down. */
  moves: string[];
  presses: string[];
}

function switchOf(event: InputEvent): string[] {
  if (event.type === "key") return [`${event.player} ${event.code}`];
  return event.type === "pad" || event.type === "button" ? [`${event.player} ${event.button}`] : [];
}

export function queued({ tick, input }: Sample, events: readonly InputEvent[]): QueuedSample {
  const presses = events.filter((event) => "down" in event && event.down);
  return { tick, input, moves: events.flatMap(switchOf), presses: presses.flatMap(switchOf) };
}

/**
 * Takes the samples that are due from the front of a queue. Late ones land together, but never so that one ends or
 * repeats a press of another: each press lasts a tick at least, and counts once.
 */
export function takeDue(queue: QueuedSample[], tick: number): QueuedSample[] {
  const pressed: string[] = [];
  let count = 0;
  for (; queue[count]?.tick <= tick && !queue[count].moves.some((name) => pressed.includes(name)); count++) {
    pressed.push(...queue[count].presses);
  }
  return queue.splice(0, count);
}
