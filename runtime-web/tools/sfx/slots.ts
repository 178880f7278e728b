// Adding, copying and emptying the entries of a tab's list. Games name them by number, so none ever moves.
import type { Bank } from "../../../engine/cartridge/sound/bank.ts";
import type { Desk, View } from "./view.ts";

export interface Slots<T> {
  chooses: View["chooses"];
  list(bank: Bank): T[];
  isFree(entry: T): boolean;
  blank(index: number): T;
  /** Whether the list may get longer. */
  grows: boolean;
  /** A sentence that says why the chosen entry has to stay, if it has. */
  needed?(): string | undefined;
}

export function slotActions<T extends object | null>(
  { session, notice }: Desk,
  { chooses, list, isFree, blank, grows, needed }: Slots<T>,
): Pick<View, "chooses" | "add" | "copy" | "clear" | "isEmpty"> {
  const entries = (): T[] => list(session.bank);
  const chosen = (): T | undefined => entries()[session.selection[chooses]];
  const put = (index: number, entry: T): void => {
    session.edit(() => entries().splice(index, 1, entry));
    session.select({ [chooses]: index });
  };
  return {
    chooses,
    add: grows ? () => put(entries().length, blank(entries().length)) : undefined,
    isEmpty() {
      const entry = chosen();
      return !entry || isFree(entry);
    },
    copy() {
      const free = entries().findIndex(isFree);
      const index = free < 0 && grows ? entries().length : free;
      if (index < 0) notice.warn(`Every ${chooses} slot is taken. Clear one first.`);
      else put(index, { ...structuredClone(chosen() as T), index });
    },
    clear() {
      const reason = needed?.();
      const index = session.selection[chooses];
      if (reason) notice.warn(reason);
      else put(index, blank(index));
    },
  };
}
