// Drawing a sprite, which is a number in the current sheet's grid or a named frame.
import { blit } from "./blit.ts";
import type { Frame } from "./frames.ts";
import type { Graphics } from "./graphics.ts";
import { type Sheet, wrap } from "./sheet.ts";

export type Sprite = number | Frame;

export function drawSprite(
  graphics: Graphics,
  sprite: Sprite,
  x: number,
  y: number,
  flipX: boolean,
  flipY: boolean,
): void {
  if (typeof sprite !== "number") {
    drawFrame(graphics, sprite, x, y, flipX, flipY);
    return;
  }
  const sheet = graphics.sheets.at(graphics.state.sheet);
  if (!sheet) return;
  const { width, height } = graphics.spriteSize;
  blit(
    graphics,
    sheet,
    x,
    y,
    cellX(sheet, width, sprite),
    cellY(sheet, width, height, sprite),
    width,
    height,
    flipX,
    flipY,
  );
}

/** Where sprite `number` starts in a sheet that is cut into cells of this width. */
export function cellX(sheet: Sheet, width: number, number: number): number {
  const columns = (sheet.width / width) | 0;
  return columns === 0 ? 0 : wrap(((number % columns) | 0) * width, sheet.width);
}

export function cellY(sheet: Sheet, width: number, height: number, number: number): number {
  const columns = (sheet.width / width) | 0;
  return columns === 0 ? 0 : wrap(((number / columns) | 0) * height, sheet.height);
}

/** (x, y) is the top left of the untrimmed picture, and flips mirror that whole picture. */
function drawFrame(graphics: Graphics, frame: Frame, x: number, y: number, flipX: boolean, flipY: boolean): void {
  const sheet = graphics.sheets.at(frame.slot);
  const { width, height, offsetX, offsetY } = frame;
  const left = x + (flipX ? frame.fullWidth - offsetX - width : offsetX);
  const top = y + (flipY ? frame.fullHeight - offsetY - height : offsetY);
  if (sheet) blit(graphics, sheet, left, top, frame.x, frame.y, width, height, flipX, flipY);
}
