import type { Context, Device } from "../device.ts";
import { pageLibrary } from "./api/page.ts";
import { MAILBOX, type Mailbox } from "./mailbox.ts";

export function pageDevice(context: Context, mailbox: Mailbox): Device {
  return { libraries: [pageLibrary(context, mailbox)], state: { page: [mailbox, MAILBOX] } };
}
