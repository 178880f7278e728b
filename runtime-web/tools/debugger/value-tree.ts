// Values as rows that open. A row is filled only when it opens, and a page at a time, so any table can be shown.
import { displayValue, fieldsOf, type Listing } from "../../../engine/lua/debug/display.ts";
import type { NamedValue } from "../../../engine/lua/debug/frames.ts";
import type { Lua } from "../../../engine/lua/lua.ts";
import type { LuaValue } from "../../../engine/lua/values.ts";
import { element } from "../../dom.ts";

const PAGE_ROWS = 100;

/** Where a row is in the tree. */
interface Place {
  path: string;
  /** The tables that it is inside. */
  within: readonly LuaValue[];
}

export class ValueTree {
  /** `opened` holds the paths of the rows that are open, and lasts from one pause to the next. */
  constructor(
    private readonly lua: Lua,
    private readonly opened = new Set<string>(),
  ) {}

  /** A heading that opens to a list. */
  section(title: string, list: () => Listing): HTMLElement {
    return this.fold([element("h3", {}, title)], list, { path: title, within: [] });
  }

  row({ name, value }: NamedValue, { path, within }: Place = { path: "", within: [] }): HTMLElement {
    const { lua } = this;
    const text = within.includes(value) ? "(a table that holds this one)" : displayValue(lua, value);
    const label = [
      ...(name ? [element("span", { className: "name" }, name), " "] : []),
      element("span", { className: `value ${lua.typeOf(value)}`, title: text }, text),
    ];
    if (!lua.isTable(value)) return element("div", { className: "leaf" }, ...label);
    return this.fold(label, () => fieldsOf(lua, value), { path: `${path}\n${name}`, within: [...within, value] });
  }

  private fold(label: (Node | string)[], list: () => Listing, place: Place): HTMLElement {
    const details = element("details", { open: this.opened.has(place.path) }, element("summary", {}, ...label));
    const fill = (): void => {
      if (details.open && details.childElementCount === 1) details.append(...this.page(list(), 0, place));
    };
    details.ontoggle = () => {
      if (details.open) this.opened.add(place.path);
      else this.opened.delete(place.path);
      fill();
    };
    fill();
    return details;
  }

  private page(listing: Listing, start: number, place: Place): HTMLElement[] {
    if (listing.length === 0) return [element("div", { className: "leaf muted" }, "none")];
    const end = start + PAGE_ROWS;
    const rows = listing.slice(start, end).map((each) => this.row(each, place));
    if (end >= listing.length) return rows;
    const more = element("button", { className: "more" }, `${listing.length - end} more`);
    more.onclick = () => {
      const next = this.page(listing, end, place);
      more.replaceWith(...next);
      next.at(-1)?.focus({ preventScroll: true });
    };
    return [...rows, more];
  }
}
