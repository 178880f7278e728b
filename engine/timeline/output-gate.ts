import { SAMPLE_RATE } from "../cartridge/sound/piece.ts";
import { TICKS_PER_SECOND } from "../cartridge/tick-rate.ts";
import type { ConsoleHost } from "../console/host.ts";
import type { PlayCommand, SoundCommand, SoundOutput } from "../devices/sound/output.ts";

type Outputs = Pick<ConsoleHost, "log" | "warn" | "rumble" | "adjust" | "message" | "timing" | "sound">;

/** Stands between a console and its host. While closed, it lets nothing through but errors. */
export class OutputGate<Host extends Outputs = Omit<ConsoleHost, "seed" | "tier" | "storage">> {
  readonly host: Host;
  private closed = false;
  /** Music and loops that began while it was closed, as they would stand now. */
  private readonly lasting = new Map<number, PlayCommand>();

  constructor(private readonly outer: Host) {
    const unlessClosed =
      <A extends unknown[]>(call: (...values: A) => void) =>
      (...values: A): void => {
        if (!this.closed) call(...values);
      };
    this.host = {
      ...outer,
      log: unlessClosed(outer.log),
      warn: unlessClosed(outer.warn),
      rumble: outer.rumble && unlessClosed(outer.rumble),
      message: outer.message && unlessClosed(outer.message),
      adjust: outer.adjust && unlessClosed(outer.adjust),
      timing: outer.timing && unlessClosed(outer.timing),
      sound: outer.sound && this.muffleSound(outer.sound),
    };
  }

  close(): void {
    this.closed = true;
  }

  /** Music and loops take up from where they would be. */
  open(): void {
    this.closed = false;
    for (const command of this.lasting.values())
      this.outer.sound?.send({ ...command, offset: Math.round(command.offset), fade: 0 });
    this.lasting.clear();
  }

  /** It has no `files`: a replayed `sfx.save()` must not write over the author's later work. */
  private muffleSound(sound: SoundOutput): SoundOutput {
    return {
      beginTick: () => {
        if (!this.closed) sound.beginTick();
        for (const command of this.lasting.values()) command.offset += (command.pitch * SAMPLE_RATE) / TICKS_PER_SECOND;
      },
      send: (command) => (this.closed ? this.remember(command) : sound.send(command)),
    };
  }

  private remember(command: SoundCommand): void {
    const { lasting } = this;
    if (command.kind === "silence") lasting.clear();
    if (!("id" in command)) return;
    const earlier = lasting.get(command.id);
    if (command.kind === "play" && (command.loop || command.music)) lasting.set(command.id, { ...command });
    else if (command.kind === "play" || command.kind === "stop") lasting.delete(command.id);
    else if (earlier) lasting.set(command.id, { ...earlier, ...command, kind: "play" });
  }
}
