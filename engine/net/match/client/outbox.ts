// A screen's own input, from the moment that it happens until the authority has played it.
import type { InputEvent } from "../../../devices/input/events.ts";
import { type QueuedSample, queued } from "../samples.ts";
import { joinBytes } from "../wire/bytes.ts";
import { decodeEvents, encodeEvents } from "../wire/events.ts";
import { MOST_SAMPLE_BYTES, MOST_SAMPLES } from "../wire/packets.ts";

/** A stick or pointer that keeps moving is sampled on every other tick, which halves what everybody is sent. */
const MOTION_GAP = 2;

type Motion = Extract<InputEvent, { type: "stick" | "pointer" }>;

function isMotion(event: InputEvent): event is Motion {
  return event.type === "stick" || event.type === "pointer";
}

function nameOf(event: Motion): string {
  return `${event.player} ${event.type === "stick" ? event.source : "pointer"}`;
}

export class Outbox {
  /** Those that the authority has yet to play, as far as is known. */
  samples: QueuedSample[] = [];
  /** The last sample that the authority has, or that a message is bringing it. */
  received = 0;
  private events: InputEvent[] = [];
  private lastTick = 0;
  private lastMotionTick = Number.NEGATIVE_INFINITY;

  get overflowed(): boolean {
    return this.samples.length > MOST_SAMPLES;
  }

  get unreceived(): QueuedSample[] {
    return this.samples.filter(({ tick }) => tick > this.received);
  }

  /** Of a stick's or pointer's moves since the last other event, only the newest is kept. */
  add(event: InputEvent): void {
    const { events } = this;
    const sinceOthers = events.findLastIndex((each) => !isMotion(each)) + 1;
    const isOlder = (each: InputEvent, at: number): boolean =>
      at >= sinceOthers && isMotion(each) && isMotion(event) && nameOf(each) === nameOf(event);
    this.events = [...events.filter((each, at) => !isOlder(each, at)), event];
  }

  /** Makes a sample of what has happened, if anything has. While the link is backed up, motion alone waits. */
  sample(wantedTick: number): QueuedSample | undefined {
    const { events } = this;
    const waits = wantedTick - this.lastMotionTick < MOTION_GAP || this.samples.length >= MOST_SAMPLES / 2;
    if (events.length === 0 || (waits && events.every(isMotion))) return undefined;
    const encoded = events.map((event) => encodeEvents([event]));
    let room = MOST_SAMPLE_BYTES;
    let count = 0;
    for (; encoded[count]?.length <= room; count++) room -= encoded[count].length;
    const input = joinBytes(encoded.slice(0, count));
    const tick = Math.max(wantedTick, this.lastTick + 1);
    const sample = queued({ tick, input }, decodeEvents(input));
    if (events.some(isMotion)) this.lastMotionTick = wantedTick;
    this.lastTick = tick;
    this.events = events.slice(count);
    this.samples.push(sample);
    return sample;
  }

  played(used: number): void {
    if (this.samples[0]?.tick <= used) this.samples = this.samples.filter(({ tick }) => tick > used);
  }
}
