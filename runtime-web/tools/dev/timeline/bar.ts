// The strip that works the timeline.
import { TICKS_PER_SECOND } from "../../../../engine/cartridge/tick-rate.ts";
import { element } from "../../../dom.ts";
import type { Player } from "../../../player/player.ts";
import { actionButton, relabel } from "../actions.ts";
import type { DevPage } from "../page.ts";
import { Timeline } from "./timeline.ts";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const REWIND_TICKS = 2 * TICKS_PER_SECOND;
/** At full speed, laying the strip out at every tick would take time from the game. */
const TICKS_BETWEEN_DRAWS = 10;

const INTERPRETED = "The interpreter keeps no states, so each rewind replays the whole run with the latest code.";

function describe({ seek, isLive, position, length }: Timeline): string {
  if (seek) return seek.isShown ? "Rewinding…" : `Rewinding… ${Math.floor(seek.progress * 100)}%`;
  if (!isLive) return position < length ? "Recorded input" : "End of the recording";
  return "Live, with saves in memory until a restart";
}

class TimelineBar {
  private readonly element = element("section", { className: "timeline" });
  private readonly slider = element("input", { type: "range", min: "1", className: "grow", ariaLabel: "Timeline" });
  private readonly progress = element("progress", { ariaLabel: "Rewinding" });
  private readonly tick = element("input", { type: "number", min: "1", required: true, ariaLabel: "Tick" });
  private readonly length = element("span", { className: "length muted" });
  private readonly state = element("span", { className: "state" });
  private readonly warning = element("span", { className: "warning grow", role: "status" });
  private readonly note = element("span", { className: "muted" }, INTERPRETED);
  /** Shown from the first rewind on. */
  private readonly replayRow = element("div", { className: "row" });
  private readonly buttons: Record<"play" | "speed" | "again" | "anew" | "takeOver", HTMLButtonElement>;
  /** Whether the slider or the field holds a tick that is still being chosen. */
  private choosing = false;

  constructor(
    private readonly timeline: Timeline,
    private readonly player: Player,
    private readonly page: DevPage,
  ) {
    const { slider, tick } = this;
    const button = (label: string, shortcut: string, run: () => void): HTMLButtonElement =>
      actionButton({ label, shortcut, run });
    const back = (ticks: number) => (): void => timeline.goTo(timeline.position - ticks);
    const [rewind, stepBack] = [button("−2 s", "F3", back(REWIND_TICKS)), button("−1", "Shift+F6", back(1))];
    const step = actionButton({ label: "+1", shortcut: "F6", repeats: true, run: () => timeline.step() });
    this.buttons = {
      play: button("Pause", "F4", () => timeline.setPlaying(!timeline.playing)),
      speed: button("1×", "F7", () => this.nextSpeed()),
      again: button("Again", "Shift+F3", () => timeline.goTo(timeline.mark ?? 1, { thenPlay: true })),
      anew: button("All with new code", "Shift+F2", () => timeline.goTo(timeline.position, { fromStart: true })),
      takeOver: button("Take over", "Shift+F4", () => timeline.takeOver()),
    };
    const { play, speed, again, anew, takeOver } = this.buttons;
    play.className = speed.className = "steady";
    for (const input of [slider, tick]) this.listenTo(input);
    tick.addEventListener("keyup", ({ key }) => key === "Enter" && player.focus());
    slider.addEventListener("pointerup", () => player.focus());
    const track = element("div", { className: "track grow" }, slider, this.progress);
    this.replayRow.append(this.state, this.note, this.warning, again, anew, takeOver);
    const mainRow = element("div", { className: "row" }, play, rewind, stepBack, step, speed, track, tick, this.length);
    this.element.append(this.replayRow, mainRow);
  }

  draw(): void {
    const { timeline, slider, tick, buttons } = this;
    const { seek, isLive, position, length, warning = "" } = timeline;
    // Out of the page, its shortcuts are off too.
    if (timeline.isInMatch) this.element.remove();
    else if (!this.element.isConnected) this.page.toolbar.element.before(this.element);
    slider.max = tick.max = String(length);
    if (!this.choosing) slider.value = tick.value = String(position);
    this.length.textContent = `of ${length}`;
    this.state.textContent = describe(timeline);
    this.progress.hidden = !seek || seek.isShown;
    this.progress.value = seek?.progress ?? 0;
    this.replayRow.hidden = timeline.hasRealSaves;
    this.note.hidden = timeline.keepsStates || isLive;
    if (this.warning.textContent !== warning) this.warning.textContent = warning;
    relabel(buttons.play, timeline.playing ? "Pause" : "Play");
    relabel(buttons.speed, `${this.player.speed}×`);
    buttons.play.classList.toggle("primary", !timeline.playing);
    buttons.again.disabled = this.replayRow.hidden === true;
    buttons.takeOver.disabled = isLive;
  }

  ticked(): void {
    const { player, timeline, tick } = this;
    // A field that counts on could not be typed in.
    if (document.activeElement === tick) return;
    if (player.speed < 1 || player.console.paused || timeline.position % TICKS_BETWEEN_DRAWS === 0) this.draw();
  }

  private listenTo(input: HTMLInputElement): void {
    const { timeline } = this;
    input.oninput = () => {
      this.choosing = true;
      (input === this.slider ? this.tick : this.slider).value = input.value;
      if (input === this.slider) timeline.goTo(input.valueAsNumber, { scrubbing: true });
      else if (timeline.playing) timeline.setPlaying(false);
    };
    input.onchange = () => {
      this.choosing = false;
      if (input.value !== "") timeline.goTo(input.valueAsNumber);
    };
    input.onblur = () => {
      this.choosing = false;
      this.draw();
    };
  }

  private nextSpeed(): void {
    this.player.speed = SPEEDS[(SPEEDS.indexOf(this.player.speed) + 1) % SPEEDS.length];
    this.draw();
  }
}

export function addTimeline(page: DevPage): void {
  const timeline = new Timeline(page);
  page.toolbar.add({
    label: "Recording",
    shortcut: "Ctrl+E",
    run: () =>
      page.player && page.save("recording", timeline.recording().then(page.completeRecording).then(JSON.stringify)),
  });
  page.afterMount.push(() => {
    const player = page.player as Player;
    const bar = new TimelineBar(timeline, player, page);
    timeline.onChange = () => bar.draw();
    page.afterSwap.push(timeline.onChange);
    page.afterTick.push(() => bar.ticked());
    bar.draw();
  });
}
