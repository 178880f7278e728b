// Control messages are JSON, and are checked against a schema before anything reads them.
import { strFromU8, strToU8 } from "fflate/browser";
import type * as z from "zod/mini";

export function encodeMessage(message: object): Uint8Array {
  return strToU8(JSON.stringify(message));
}

/** Nothing, unless the bytes are JSON that fits the schema. */
export function decodeMessage<T>(schema: z.ZodMiniType<T>, bytes: Uint8Array): T | undefined {
  try {
    return schema.parse(JSON.parse(strFromU8(bytes)));
  } catch {
    return undefined;
  }
}
