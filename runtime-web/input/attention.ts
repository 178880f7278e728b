// A game that is one thing among others on a page keeps to itself until the visitor turns to it.

export class Attention {
  inView = true;
  /** Whether it may be heard: it is the game on the page that was last clicked, tapped or tabbed to. */
  heard = true;
  /** Whether a finger on it plays. If not, a swipe scrolls the page, and a tap wakes the game. */
  awake = true;

  /** `changed` is told when `heard` does. */
  constructor(
    private readonly surface: HTMLElement,
    private readonly changed: () => void,
  ) {}

  /** Without this, the game is always in view, heard and awake. */
  follow(awake: boolean, signal: AbortSignal): void {
    const { surface } = this;
    this.heard = awake;
    this.setAwake(awake);
    const observer = new IntersectionObserver((entries) => {
      this.inView = entries[entries.length - 1].isIntersecting;
    });
    observer.observe(surface);
    signal.addEventListener("abort", () => observer.disconnect());
    const options = { capture: true, signal };
    document.addEventListener("focusin", (event) => this.focusMoved(event.composedPath()), options);
    document.addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(surface) || this.setAwake(false),
      options,
    );
  }

  wake(): void {
    this.setAwake(true);
    this.setHeard(true);
  }

  private focusMoved(path: EventTarget[]): void {
    if (path.includes(this.surface)) this.wake();
    else if (path.some((target) => (target as Element).classList?.contains("mote-player"))) this.setHeard(false);
  }

  private setAwake(awake: boolean): void {
    this.awake = awake;
    this.surface.style.touchAction = awake ? "" : "auto";
  }

  private setHeard(heard: boolean): void {
    if (heard === this.heard) return;
    this.heard = heard;
    this.changed();
  }
}
