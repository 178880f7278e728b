// An example in the reference shows one call, and many leave nothing to look at. In the playground, they get a few
// more lines that show what the call did.

const draw = (...lines: string[]): string => `function _draw()\n${lines.map((line) => `  ${line}\n`).join("")}end`;
const say = (words: string): string => `console.log("${words}")`;

const LEVEL = draw("gfx.cls(10)", "cam2d.follow(128 + math.sin(tiny.t) * 100, 128)", "map.draw()");
const STRIPES = "for color = 1, 16 do shape.rectf(0, color * 16 - 16, 256, 16, color) end";
const BOX = "local box = mesh3d.box(1, 1, 1, 12)";
const AVENUE = "for z = 0, -60, -4 do gfx3d.draw(box, 0, 0, z, tiny.t) end";
const BOXES = `${BOX}\n${draw("gfx.cls(13)", "cam3d.look(3, 2, 5, 0, 0, -2)", AVENUE)}`;
const SEA = draw("gfx.cls(14)", "cam3d.look(0, 8, 20, 0, 0, 0)", "water3d.draw({ 2, 10, 10, 16 })");
const PLAY_EFFECT = 'sfx.sfx(0).play()\nconsole.log("Playing the edited effect.")';
const PLAY_MUSIC = 'sfx.sequence(0).play()\nconsole.log("Playing the edited music.")';

function byName(table: [lua: string, names: string][]): Map<string, string> {
  return new Map(table.flatMap(([lua, names]) => names.split(/\s+/).map((name) => [name, lua] as const)));
}

export const OPENINGS = byName([
  [
    "gfx.cls(13) -- a light ground for dark colours",
    `print gfx.blend gfx.camera gfx.clip gfx.dither gfx.draw_mode gfx.pset gfx.queue gfx.with text.draw text.print shape.circle
    shape.circlef shape.gradient shape.line shape.rect shape.rectf shape.triangle shape.trianglef`,
  ],
  ["map.draw()", "gfx.to_sheet"],
  [STRIPES, "gfx.color_table"],
]);

export const ENDINGS = byName([
  [LEVEL, "cam2d.bounds cam2d.cut cam2d.shake"],
  [BOXES, "cam3d.cut cam3d.lens cam3d.ortho cam3d.shake gfx3d.clear_depth gfx3d.fog gfx3d.light gfx3d.pop"],
  [SEA, "water3d.hollow water3d.waves"],
  [say("The screen is now colour 2."), "gfx.cls"],
  [STRIPES, "gfx.cycle gfx.effect gfx.fade gfx.palette"],
  [
    `${BOX}\nfunction _update()\n  gfx.cls(13)\n  for z = 0, 300, 4 do gfx3d.draw(box, 2, 0, z) end\nend`,
    "cam3d.chase",
  ],
  [draw("gfx.cls()", "spr.draw(0, x, 64)", 'print("click here, then hold right")'), "ctrl.pressing"],
  [draw("gfx.cls()", "spr.draw(0, x, y)", 'print("click here, then hold the arrows")'), "ctrl.stick"],
  [draw("gfx.cls()", 'text.draw("Title", 100, title.y, { scale = 3 })'), "juice.tween"],
  [draw("gfx.cls()", "spr.draw(7, 120, door.y)"), "tiny.wait"],
  [draw("gfx.cls()", "spr.draw(4, ball.x, 120)"), "Task.stop"],
  [draw("gfx.cls()", 'print("click here, then press R. frame " .. tiny.frame)'), "tiny.exit"],
  ['map.draw()\nconsole.log("Every layer is now hidden.")', "map.layer"],
  ["map.draw()", "map.fill map.new map.set"],
  ["map.draw_tile(1, 120, 120)", "map.draw_tile"],
  ["map.fill(0, 0, 16, 16)\ntry_again()\nmap.draw()", "map.reset"],
  ["console.log(map.get(2, 15))", "map.get"],
  ["shape.circlef(128, 128, 80, 8)", "gfx.color_table"],
  [draw("gfx.cls()", 'text.font("mote")', 'text.print("Click here, then type: " .. name, 8, 8, 8)'), "ctrl.edit"],
  ["spr.draw(0, 120, 120)", "spr.pset"],
  ['console.log(map.cflag(2, 4, "Walls"), map.cflag(2, 15, "Walls"))', "map.cflag"],
  ["console.log(map.flag(40, 72), map.flag(40, 250))", "map.flag"],
  ['console.log(floppy.get("best"))', "floppy.put"],
  ["console.log(best)", "floppy.get"],
  ['console.log(floppy.stored("level"))', "floppy.stored"],
  ["console.log(juice.smooth(hero, 0))", "juice.snap"],
  ["console.log(die)", "math.random"],
  ["console.log(zeros.anything)", "setmetatable"],
  ["console.log(coroutine.status(co))", "coroutine.create"],
  [PLAY_EFFECT, "Effect.remove_note Effect.set_instrument Effect.set_note Effect.set_volume"],
  [PLAY_MUSIC, "sfx.sequence Sequence.invalidate Sequence.track Track.clear Track.set_note"],
  ["console.log(sfx.instrument('lead').release)", "sfx.instrument"],
  [say("Click the game, then press Space."), "ctrl.bind ctrl.pressed ctrl.released"],
  [say("Click the game, then press A on a gamepad."), "ctrl.rumble"],
  [say("Click the game, then press Escape."), "ctrl.chosen ctrl.menu ctrl.translate"],
  [say("Click the game, then press F."), "ctrl.fullscreen"],
  [say("Click the game, then type a question mark."), "ctrl.typed"],
  [say("Click the game, press Down, then look in the pause menu."), "ctrl.volume"],
  [say("Click or drag in the game."), "ctrl.touched ctrl.touching"],
  [
    say("This makes a sound. If you heard none, press Restart."),
    `notes.note Instrument.note_on Effect.play Sequence.generate Sequence.play Sound.fade Sound.stop
    sound.crossfade sound.music sound.pan sound.play sound.sfx`,
  ],
  [say("The note is let go at once, so there is little to hear."), "sound.note HeldNote.stop Instrument.note_off"],
  [say("This writes a file only under mote run."), "sfx.save Effect.export Sequence.export"],
  [
    say("This needs a file, a layer or an animation that the playground's game lacks."),
    "data.list data.load dofile map.entity map.fields MapLayer.toggle mesh3d.load spr.anim spr.duration",
  ],
  [say("The playground does not go online. Try this under mote run."), "net.host net.invite net.join net.phones"],
  [say("This needs a page script, which the playground never runs."), "page.receive page.send"],
  [say("This changes nothing that you can see here."), "collectgarbage ctrl.options ctrl.typing"],
]);

/** `a == 1 and b` becomes `console.log(a, b) -- 1, true`. */
function logInstead(condition: string): string {
  const claims = condition.split(" and ").map((claim) => claim.split(" == "));
  const [values, expected] = [claims.map(([value]) => value), claims.map(([, result = "true"]) => result)];
  return `console.log(${values.join(", ")}) -- ${expected.join(", ")}`;
}

/** Logs what an example asserts, or the locals of its last line. */
function logging(example: string): string {
  return example
    .replace(/^assert\((.*)\)$/gm, (_, condition) => logInstead(condition))
    .replace(/(?<=^|\n)local ([\w, ]+) = .*$/, "$&\nconsole.log($1)");
}

export function staged(name: string, example: string): string {
  const parts = [OPENINGS.get(name), ENDINGS.has(name) ? example : logging(example), ENDINGS.get(name)];
  return parts.filter(Boolean).join("\n\n");
}
