import { HandleType, method } from "../../../lua/binding/handles.ts";
import type { Lua } from "../../../lua/lua.ts";
import type { Schema } from "../../../lua/schema.ts";
import type { Jukebox, Playback } from "../jukebox.ts";
import { noValue, PAN, PITCH, seconds, VOLUME } from "./params.ts";

export function playbackHandles(lua: Lua, jukebox: Jukebox, state: Schema): HandleType<Playback> {
  return new HandleType<Playback>(lua, {
    name: "Sound",
    doc: "A sound that has been started.",
    state,
    properties: [
      {
        name: "playing",
        type: "boolean",
        doc: "True until the sound ends or is stopped. It is counted in ticks, so it is the same with the sound off.",
        get: (self) => jukebox.isPlaying(self),
      },
      {
        name: "volume",
        type: "number",
        doc: "From 0 to 4. During a fade, the volume that it is heading for.",
        get: (self) => self.askedVolume,
        set: (self, value) => jukebox.setVolume(self, VOLUME.read(value, lua), 0),
      },
      {
        name: "pitch",
        type: "number",
        doc: "Speed, from 1/8 to 8: 2 is an octave higher and half as long.",
        get: (self) => self.pitch,
        set: (self, value) => jukebox.adjust(self, PITCH.read(value, lua), self.askedPan),
      },
      {
        name: "pan",
        type: "number",
        doc: "From -1, left, to 1, right.",
        get: (self) => self.askedPan,
        set: (self, value) => jukebox.adjust(self, self.pitch, PAN.read(value, lua)),
      },
    ],
    methods: [
      method({
        name: "stop",
        doc: "Cuts the sound, or fades it out over some seconds.",
        params: [seconds("seconds")],
        example: "local hum = sound.play({ note = 'C2', duration = 10 })\nhum.stop(0.5)",
        run(self: Playback, fade) {
          jukebox.stop(self, fade);
          return noValue(lua);
        },
      }),
      method({
        name: "fade",
        doc: "Moves to a volume over some seconds, 1 unless told.",
        params: [VOLUME, seconds("seconds", 1)],
        example: "local theme = sound.music(0, true)\ntheme.fade(0.3, 2)",
        run(self: Playback, volume, fade) {
          jukebox.setVolume(self, volume, fade);
          return noValue(lua);
        },
      }),
    ],
  });
}
