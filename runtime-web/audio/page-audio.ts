// A page's sound output. A browser may withhold audio at any time: before the first gesture, in a hidden tab, during a
// phone call. The game never waits or hears of it. Its commands collect in a queue, and every event that might bring
// audio back leads to one more try.

import { type PackedSound, SAMPLE_RATE, soundFilesOf } from "../../engine/cartridge/sound/piece.ts";
import type { SoundCommand, SoundFiles, SoundOutput } from "../../engine/devices/sound/output.ts";
import { CommandQueue } from "./command-queue.ts";
import { attachmentsOf, type LoadAttachment } from "./files/attachments.ts";
import { FileLoader } from "./files/loader.ts";
import { claimPlayback, suspendWhenStalled } from "./ios.ts";
import { createSynthNode, type SynthNode } from "./synth/node.ts";

/** Browsers differ in which of these count as a gesture. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown", "keyup"];
const RETURNS = ["focus", "pageshow", "visibilitychange"];
/** Audio is set up after the first frames, which it would delay, but before the first gesture, which may want a sound. */
const OPENING_TICK = 10;
/** Seconds. A sudden change of volume clicks. */
const VOLUME_GLIDE = 0.01;

export class PageAudio implements SoundOutput {
  files?: SoundFiles;
  private readonly queue = new CommandQueue();
  private readonly listening = new AbortController();
  private graph?: { context: AudioContext; gain: GainNode };
  private synth?: SynthNode;
  private readonly loader: FileLoader;
  private sound?: PackedSound;
  private opened = false;
  private flushIsDue = false;
  private hasSounded = false;
  private ticks = 0;
  private volume = 1;
  private muted = false;
  private paused = false;

  /** Sound files come from beside this page, unless told. */
  constructor(load: LoadAttachment = attachmentsOf(document, document.baseURI)) {
    this.loader = new FileLoader(load, (samples) => this.synth?.sender.sendSamples(samples));
    const options = { capture: true, passive: true, signal: this.listening.signal };
    for (const type of GESTURES) addEventListener(type, () => this.open(), options);
    for (const type of [...GESTURES, ...RETURNS]) addEventListener(type, () => this.reconcile(), options);
  }

  /** Says whose sound files to get ready. It is cheap to call at every frame. */
  follow(sound: PackedSound): void {
    if (sound === this.sound) return;
    this.sound = sound;
    this.preload();
  }

  beginTick(): void {
    this.queue.beginTick();
    if (++this.ticks === OPENING_TICK) this.open();
  }

  send(command: SoundCommand): void {
    this.queue.add(command, Date.now());
    this.hasSounded ||= command.kind === "play" || command.kind === "hold";
    if (this.silent) this.queue.voidOneShots();
    if (this.flushIsDue) return;
    // Waking the audio thread is slow, so it is done once, when the frame is out. Sounds of one tick also start together.
    this.flushIsDue = true;
    setTimeout(this.afterFrame);
  }

  /** From 0 to 1. */
  setVolume(volume: number): void {
    this.volume = volume;
    this.applyLevel();
  }

  /** Music goes on, unheard. */
  setMuted(muted: boolean): void {
    this.muted = muted;
    this.applyLevel();
  }

  /** Ticks that run during a pause, as in a rewind, are not heard. Their loops and music start in the right place. */
  setPaused(paused: boolean): void {
    this.paused = paused;
    this.reconcile();
  }

  close(): void {
    this.opened = true;
    this.listening.abort();
    this.loader.close();
    claimPlayback(this, false);
    void this.graph?.context.close();
    this.graph = undefined;
  }

  private readonly afterFrame = (): void => {
    this.flushIsDue = false;
    this.open();
    this.flush();
  };

  private get wanted(): boolean {
    return !this.paused && !document.hidden;
  }

  private get silent(): boolean {
    return this.level === 0 || !this.wanted;
  }

  private get level(): number {
    return this.muted ? 0 : this.volume;
  }

  private applyLevel(): void {
    this.graph?.gain.gain.setTargetAtTime(this.level, this.graph.context.currentTime, VOLUME_GLIDE);
    this.reconcile();
  }

  private open(): void {
    if (this.opened) return;
    this.opened = true;
    this.connect().catch((reason) => console.warn("The game has no sound:", reason));
  }

  private async connect(): Promise<void> {
    // The browser converts to the device's own rate, so the synth is in tune on any.
    const context = new AudioContext({ sampleRate: SAMPLE_RATE });
    const gain = new GainNode(context, { gain: this.level });
    gain.connect(context.destination);
    this.graph = { context, gain };
    context.addEventListener("statechange", () => this.reconcile());
    suspendWhenStalled(context, this.listening.signal);
    this.synth = await createSynthNode(context, () => this.flush());
    this.synth.node.connect(gain);
    this.preload();
    this.reconcile();
  }

  /** Brings the context into line with what is wanted. Any state but "running", such as iOS's "interrupted", is a pause. */
  private reconcile(): void {
    if (this.silent) this.queue.voidOneShots();
    const context = this.graph?.context;
    if (context && this.wanted !== (context.state === "running")) {
      // Never awaited: before a gesture, resume() stays pending. After a refusal, the next event tries again.
      (this.wanted ? context.resume() : context.suspend()).catch(() => {});
    }
    this.flush();
  }

  private flush(): void {
    claimPlayback(this, this.graph !== undefined && this.hasSounded && this.level > 0);
    const sender = this.synth?.sender;
    const running = this.graph?.context.state === "running";
    if (!(sender?.ready && this.wanted && running)) return;
    const deliveries = this.queue.take(Date.now());
    for (const { command } of deliveries)
      if (command.kind === "play" && command.piece.file) void this.loader.want(command.piece.file);
    sender.send(deliveries);
  }

  private preload(): void {
    if (this.graph && this.synth && this.sound) void this.loader.preload(soundFilesOf(this.sound));
  }
}
