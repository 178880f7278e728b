/** What the on-screen controls need of a player's settings. */
export interface TouchSettings {
  steering: "stick" | "buttons" | "tilt" | "off";
  /** The centres of controls that were moved, as shares of the screen's width and height. */
  places: Record<string, [number, number]>;
}

export interface TouchSettingsStore {
  readonly current: Readonly<TouchSettings>;
  change(changes: Partial<TouchSettings>): void;
}
