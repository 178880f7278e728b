import type { ConsoleHost } from "../console/host.ts";
import type { SoundFiles, SoundOutput } from "../devices/sound/output.ts";

/**
 * What a console is doing: a person is playing it, a recording is being watched, or it is on its way to another tick.
 * A recording is heard and logs its lines, but asks nothing of the page: a purchase must not be made twice.
 */
export type Mode = "live" | "watched" | "seeking";

export interface Gate {
  readonly mode: Mode;
  /** Without it, `sfx.save()` writes nothing, since it would write over the author's later work. */
  readonly hasRealSaves: boolean;
}

/** The host to give a console, which passes on to `outer` only what the gate's mode allows. */
export function gatedHost<Host extends Omit<ConsoleHost, "seed" | "tier" | "storage">>(outer: Host, gate: Gate): Host {
  const only =
    (...modes: Mode[]) =>
    <A extends unknown[]>(call: ((...values: A) => void) | undefined) =>
      call &&
      ((...values: A): void => {
        if (modes.includes(gate.mode)) call(...values);
      });
  const [live, shown] = [only("live"), only("live", "watched")];
  const { sound } = outer;
  const gatedSound = sound && {
    watch: sound.watch?.bind(sound),
    beginTick: shown(() => sound.beginTick()),
    send: shown(sound.send.bind(sound)),
    get files(): SoundFiles | undefined {
      return gate.hasRealSaves ? sound.files : undefined;
    },
  };
  return {
    ...outer,
    message: live(outer.message),
    net: live(outer.net),
    log: shown(outer.log),
    warn: shown(outer.warn),
    error: shown(outer.error),
    recovered: shown(outer.recovered),
    rumble: shown(outer.rumble),
    adjust: shown(outer.adjust),
    timing: shown(outer.timing),
    sound: gatedSound as SoundOutput | undefined,
  };
}
