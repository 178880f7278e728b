// The two menus. An option's value is the fragment of the address that opens it.
import { element } from "../../dom.ts";
import type { Example } from "./kit.ts";
import type { Program } from "./program.ts";

export const FIRST_PROGRAM = "#first";
export const NEW_PROGRAM = "#new";

export function exampleAddress({ name }: Example): string {
  return `#example=${name}`;
}

export function draftAddress({ id }: Program): string {
  return `#draft=${id}`;
}

function heading(text: string): HTMLOptionElement {
  return element("option", { value: "", disabled: true }, text);
}

function menu(ariaLabel: string, ...options: HTMLElement[]): HTMLSelectElement {
  const select = element("select", { ariaLabel }, ...options);
  select.onchange = () => location.assign(select.value);
  return select;
}

export class Menus {
  readonly examples: HTMLSelectElement;
  readonly drafts = menu("Drafts");

  constructor(examples: Example[]) {
    const groups = [...new Set(examples.map(({ library }) => library))].map((label) => {
      const members = examples.filter(({ library }) => library === label);
      return element("optgroup", { label }, ...members.map((each) => new Option(each.name, exampleAddress(each))));
    });
    this.examples = menu("Examples", heading("Examples…"), new Option("A first game", FIRST_PROGRAM), ...groups);
  }

  /** `address` is that of the program in the editor. */
  show(drafts: Program[], address: string): void {
    const options = drafts.map((draft) => {
      const edited = new Date(Number(draft.edited)).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
      return new Option(`${draft.name} (${edited})`, draftAddress(draft));
    });
    this.drafts.replaceChildren(
      heading(`Drafts (${drafts.length})…`),
      ...options,
      new Option("New program", NEW_PROGRAM),
    );
    for (const select of [this.examples, this.drafts]) {
      select.value = address;
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    }
  }
}
