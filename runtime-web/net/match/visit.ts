// What a tab remembers of its room, so that a reload brings it back to its seats.
import * as z from "zod/mini";
import { placesSchema } from "../../../engine/net/match/wire/messages.ts";
import { Memo } from "../platform.ts";

const schema = z.object({
  code: z.string(),
  /** The secret that takes its seats back. The host learns it, so each room has another. */
  name: z.string(),
  places: placesSchema,
  hosted: z.boolean(),
});
export type Visit = z.infer<typeof schema>;

const memo = new Memo("mote visit");

export function lastVisitTo(code: string): Visit | undefined {
  const visit = schema.safeParse(JSON.parse(memo.read() ?? "null")).data;
  return visit?.code === code ? visit : undefined;
}

export function noteVisit(visit: Visit | undefined): void {
  memo.write(visit && JSON.stringify(visit));
}
