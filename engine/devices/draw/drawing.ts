import type { Size } from "../../cartridge/image.ts";
import { fromLuaString } from "../../lua/strings.ts";
import type { LuaTable } from "../../lua/values.ts";
import type { Context } from "../device.ts";
import { reportUnknown } from "../unknown-names.ts";
import { ColorTable, READY_TABLES } from "./color-table.ts";
import { DepthQueue } from "./depth-queue.ts";
import { BUILT_IN_FONT, type DrawState, MOTE_FONT, SCREEN } from "./draw-state.ts";
import { type Clip, FrameIndex } from "./frames.ts";
import { checkTargetSize, type Graphics } from "./graphics.ts";
import { bankTypeface } from "./text/bank-font.ts";
import { builtInFont } from "./text/built-in-font.ts";
import { Font } from "./text/font.ts";
import { MOTE_FONT_NAME, moteFont } from "./text/mote-font.ts";

function missingWarning({ name }: Font, character: string): string {
  const lacks = `has no "${character}" (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`;
  if (name === "") return `The tiny font ${lacks}. text.font("mote") has more letters.`;
  return `The font "${fromLuaString(name)}" ${lacks}. "mote add --font" imports a font that has.`;
}

/** What `gfx`, `shape`, `spr` and `text` work on. */
export class Drawing {
  readonly builtInFont = builtInFont();
  readonly moteFont = moteFont();
  /** By name. Each is worked out at its first use. */
  readonly readyTables = new Map<unknown, ColorTable>(READY_TABLES.map((name) => [name, new ColorTable(name)]));
  readonly queue: DepthQueue;
  fonts: Font[] = [];
  frames = new FrameIndex([]);
  /** Those that `gfx.with` has finished with. Each holds a draw state for the present screen and palette. */
  spareTokens: LuaTable[] = [];
  /** As the last tick left it, while a frame is being drawn. */
  private tickState: DrawState;

  constructor(
    readonly context: Context,
    readonly graphics: Graphics,
  ) {
    this.queue = new DepthQueue(graphics);
    this.tickState = graphics.state.fresh();
    this.load();
  }

  get font(): Font {
    const { font } = this.graphics.state;
    if (font === MOTE_FONT) return this.moteFont;
    return font >= 0 && font < this.fonts.length ? this.fonts[font] : this.builtInFont;
  }

  /** Takes the context's cartridge after a save. */
  reload(): void {
    this.queue.clear();
    this.graphics.leaveTarget();
    this.graphics.reload(this.context.cartridge);
    this.queue.reset();
    this.spareTokens = [];
    this.tickState = this.graphics.state.fresh();
    this.load();
  }

  /** The draw state outlives a script, but a restart must not inherit a clip or a fade that old code left behind. */
  startScript(restarted: boolean): void {
    const { state, display } = this.graphics;
    this.queue.clear();
    this.graphics.leaveTarget();
    state.sheet = 0;
    state.font = BUILT_IN_FONT;
    if (!restarted) return;
    state.copyFrom(state.fresh());
    display.reset();
  }

  beginFrame(): void {
    this.tickState.copyFrom(this.graphics.state);
  }

  /** What a frame sets ends with it, since a tick can read the draw state and frames come at the display's rate. */
  endFrame(): void {
    this.queue.clear();
    this.graphics.leaveTarget();
    this.graphics.useState(this.tickState);
  }

  /** Picks a font by its position or its name. An unknown name changes nothing. */
  selectFont(which: number | string): void {
    const { state } = this.graphics;
    const position = typeof which === "number" ? which : this.fonts.findIndex((font) => font.name === which);
    if (position >= 0 || typeof which === "number") state.font = Math.max(position, BUILT_IN_FONT);
    else if (which === MOTE_FONT_NAME) state.font = MOTE_FONT;
    else reportUnknown(this.context, "font", which, () => [...this.fonts.map(({ name }) => name), MOTE_FONT_NAME]);
  }

  /** Picks a sheet by its number or its name, and gives the number that was current. An unknown name is 0. */
  selectSheet(which: number | string): number {
    const { state, sheets } = this.graphics;
    const previous = state.sheet;
    const slot = typeof which === "number" ? which : sheets.find(which);
    if (slot === undefined) reportUnknown(this.context, "sheet", `${which}`, () => sheets.allNames());
    state.sheet = slot ?? 0;
    return previous;
  }

  /** Draws on a sheet from now on, which is made if need be, and gives its number. By default it is as large as the screen. */
  selectTarget(which: number | string | undefined, size?: Size): number | undefined {
    const { graphics } = this;
    const { sheets } = graphics;
    if (which === undefined) return void graphics.setTarget(SCREEN);
    if (size) checkTargetSize(size);
    const slot = sheets.claim(which);
    if (size || !sheets.inSlot(slot)) sheets.editSized(slot, size ?? graphics.screen);
    graphics.setTarget(slot);
    return slot;
  }

  findClip(name: string): Clip | undefined {
    const { state, sheets } = this.graphics;
    return this.frames.find(name, sheets.slotOf(state.sheet));
  }

  private load(): void {
    const { fonts, sheets } = this.context.cartridge;
    this.fonts = fonts.map((font) => new Font(bankTypeface(font)));
    for (const font of [...this.fonts, this.moteFont, this.builtInFont]) {
      font.onMissing = (character) => this.context.warn(missingWarning(font, character));
    }
    this.frames = new FrameIndex(sheets);
  }
}
