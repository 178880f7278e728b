// The player's volume and full screen, which a game may read and set. It hears of them by input events, so that a
// recording replays what it read.
import type { Adjustment, InputEvent } from "../../engine/devices/input/events.ts";
import type { SettingsStore } from "../settings/settings.ts";
import type { Stage } from "./stage.ts";

export class GameSettings {
  private gameIsLeavingFullScreen = false;

  constructor(
    private readonly settings: SettingsStore,
    private readonly stage: Stage,
    private readonly send: (event: InputEvent) => void,
  ) {}

  report(): void {
    const { volume, muted } = this.settings.current;
    this.send({ type: "settings", volume: muted ? 0 : volume, fullScreen: this.stage.fillsScreen });
  }

  adjust({ volume, fullScreen }: Adjustment): void {
    const { settings, stage } = this;
    if (volume !== undefined) settings.change({ volume, muted: false });
    if (fullScreen === undefined || fullScreen === stage.fillsScreen || !stage.canFillScreen) return;
    this.gameIsLeavingFullScreen = !fullScreen;
    stage.toggleFullScreen();
  }

  /** Gives whether the player has just left full screen, as against entering it or the game leaving it. */
  fullScreenChanged(): boolean {
    const byPlayer = !this.stage.fillsScreen && !this.gameIsLeavingFullScreen;
    this.gameIsLeavingFullScreen = false;
    this.report();
    return byPlayer;
  }
}
