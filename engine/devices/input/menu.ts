// What a game adds to the pause menu. The page shows it, and tells the game of a choice by an input event.

/** With the built-in rows, more would not fit on a phone held sideways without much scrolling. */
export const MAX_MENU_ITEMS = 16;

export class GameMenu {
  items: string[] = [];
  /** By the English text. */
  readonly translations = new Map<string, string>();
  /** The item that was chosen before this tick, and by whom. */
  chosen: string | undefined = undefined;
  chooser = 0;

  /** An item may be gone by the time that a choice of it arrives. */
  choose(item: string, player: number): void {
    if (!this.items.includes(item)) return;
    this.chosen = item;
    this.chooser = player;
  }

  say(text: string): string {
    return this.translations.get(text) ?? text;
  }
}
