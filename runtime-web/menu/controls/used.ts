// Which controls a game uses. On its title screen it has not yet asked about most of them, so its code is searched too.
// A false find only costs a row in the menu.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { isPadButton } from "../../../engine/devices/input/actions.ts";
import type { Controls } from "../../../engine/devices/input/controls.ts";
import { DIRECTIONS } from "../../../engine/devices/input/events.ts";
import { KEYS } from "../../../engine/devices/input/keys.ts";
import { Usage } from "../../../engine/devices/input/usage.ts";

const KEY = /\bkeys\.(\w+)/g;
const STICK = /\bctrl\.stick\b/;
/** `ctrl.pressed("east")` */
const BUTTON = /\bctrl\.(?:pressed|pressing|released)\s*\(?\s*["'](\w+)["']/g;
/** `ctrl.pressed(name)`, where any string of the game's could be the name. */
const INDIRECT = /\bctrl\.(?:pressed|pressing|released)\s*\(\s*(?!keys\.)[a-z_]/i;
const STRING = /["'](\w+)["']/g;

export function usedControls({ usage, viewUsage, actions }: Controls, { sources }: Cartridge): Usage {
  const used = new Usage();
  for (const asked of [usage, viewUsage]) {
    for (const part of ["keys", "boundKeys"] as const) for (const key of asked[part]) used[part].add(key);
    for (const part of ["buttons", "named"] as const) for (const button of asked[part]) used[part].add(button);
  }
  const code = [...sources.values()].join("\n");
  for (const [, name] of code.matchAll(KEY)) {
    if (Object.hasOwn(KEYS, name) && !used.boundKeys.has(KEYS[name])) used.key(KEYS[name]);
  }
  if (STICK.test(code)) for (const direction of DIRECTIONS) used.name(direction);
  for (const [, name] of code.matchAll(BUTTON)) if (isPadButton(name) && !actions.has(name)) used.name(name);
  for (const [, name] of INDIRECT.test(code) ? code.matchAll(STRING) : []) {
    if (isPadButton(name) && !used.reads(name)) used.name(name);
  }
  return used;
}
