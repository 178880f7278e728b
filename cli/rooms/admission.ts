// `mote rooms --admit FILE`: the author's module, which may refuse a screen or rewrite the data that it brings.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { seatDataOf } from "../../engine/devices/page/values.ts";
import type { Ending } from "../../engine/net/endings.ts";
import { UserError } from "../user-error.ts";

/** A client waits 15 seconds for its answer. */
const ADMIT_SECONDS = 5;

/** Both have the seat's data as JSON. */
export type Verdict = { data: string | undefined } | { refusal: Ending };
export type Admit = (data: string | undefined, room: string) => Promise<Verdict>;

/** The module's default export. */
export type AdmitFunction = (data: unknown, about: { room: string; signal: AbortSignal }) => unknown;

function parsed(json: string | undefined): { value: unknown } | undefined {
  try {
    return { value: json === undefined ? undefined : JSON.parse(json) };
  } catch {
    return undefined;
  }
}

/** A module that fails or takes too long lets nobody in. `report` is told why. */
export function admitting(admit: AdmitFunction, report: (why: string) => void, seconds = ADMIT_SECONDS): Admit {
  return async (json, room) => {
    const brought = parsed(json);
    if (!brought) return { refusal: "invalid" };
    const signal = AbortSignal.timeout(seconds * 1000);
    try {
      const answer = await new Promise((settle, fail) => {
        signal.addEventListener("abort", () => fail(new Error(`it gave no answer in ${seconds} s`)));
        Promise.resolve(admit(brought.value, { room, signal })).then(settle, fail);
      });
      if (answer === false) return { refusal: "refused" };
      return { data: answer === undefined ? undefined : seatDataOf(answer) };
    } catch (thrown) {
      report(thrown instanceof Error ? thrown.message : String(thrown));
      // After this, unlike a refusal, a player who was already in the match tries again.
      return { refusal: "busy" };
    }
  };
}

export async function loadAdmitFunction(file: string): Promise<AdmitFunction> {
  if (!existsSync(file)) throw new UserError(`Cannot load ${file}: it does not exist.`);
  const loaded = await import(pathToFileURL(resolve(file)).href).catch((thrown: unknown) => {
    throw new UserError(`Cannot load ${file}: ${thrown instanceof Error ? thrown.message : thrown}`);
  });
  if (typeof loaded.default === "function") return loaded.default;
  throw new UserError(`${file} must export a function as its default: export default function (data) { ... }`);
}
