// Labelled form controls that show a value of the bank and change it, as steps of undo.
import { clamp } from "../../../engine/math/clamp.ts";
import { element } from "../../dom.ts";
import type { Session } from "./session.ts";

export interface Binding<T> {
  /** Undefined disables the control. */
  get(): T | undefined;
  set(value: T): void;
}

export interface Range {
  min: number;
  max: number;
  step: number;
}

export type Choice = readonly [value: string, label: string];

export const SHARE: Range = { min: 0, max: 1, step: 0.01 };
export const TEMPO: Range = { min: 1, max: 6000, step: 1 };

/** A field of an object that may change, or be missing. */
export function bind<O extends object, K extends keyof O>(owner: () => O | null | undefined, key: K): Binding<O[K]> {
  return {
    get: () => owner()?.[key],
    set(value) {
      const object = owner();
      if (object) object[key] = value;
    },
  };
}

export function button(label: string, press: () => void, title = ""): HTMLButtonElement {
  return element("button", { type: "button", onclick: press, title }, label);
}

export function panel(title: string, ...children: HTMLElement[]): HTMLElement {
  const heading = element("h3", {}, title);
  return element("section", { className: "panel column", ariaLabel: title }, heading, ...children);
}

export function row(...children: (HTMLElement | string)[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}

/** Rewrites the options only if they differ, so that an open list is left alone. */
export function setChoices(select: HTMLSelectElement, choices: readonly Choice[]): void {
  const shown = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(shown) === JSON.stringify(choices)) return;
  select.replaceChildren(...choices.map(([value, label]) => element("option", { value }, label)));
}

function outOfRange(control: HTMLInputElement | HTMLSelectElement): string | undefined {
  const { validity, min, max } = control as HTMLInputElement;
  if (validity.rangeOverflow) return `The most is ${max}.`;
  return validity.rangeUnderflow ? `The least is ${min}.` : undefined;
}

export class Controls {
  /** Says why a value was not taken as it was given, under the control that it was given to. */
  private readonly complaint = element("div", { className: "complaint panel bad", role: "alert" });

  constructor(private readonly session: Session) {}

  text(label: string, binding: Binding<string | null>): HTMLElement {
    const input = element("input", { type: "text", spellcheck: false });
    this.connect(input, binding, () => input.value || null);
    return this.labelled(label, input);
  }

  number(label: string, range: Range, binding: Binding<number>): HTMLElement {
    return this.labelled(label, this.numberBox(label, range, binding));
  }

  /** What is typed in the box beside it may go beyond its end. */
  slider(label: string, range: Range, binding: Binding<number>): HTMLElement {
    const input = this.rangeInput(label, range, binding);
    const box = this.numberBox(`${label}, as a number`, { ...range, max: Number.MAX_SAFE_INTEGER }, binding);
    return element("label", { className: "slider" }, element("span", { className: "muted" }, label), input, box);
  }

  rangeInput(label: string, { min, max, step }: Range, binding: Binding<number>): HTMLInputElement {
    const input = element("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
    this.connect(input, binding, () => input.valueAsNumber);
    return input;
  }

  choice(label: string, choices: () => readonly Choice[], binding: Binding<string>): HTMLElement {
    const select = element("select", { ariaLabel: label });
    this.session.watch(() => setChoices(select, choices()));
    this.connect(select, binding, () => select.value);
    return this.labelled(label, select);
  }

  instrument(label: string, binding: Binding<number>): HTMLElement {
    const choices = (): Choice[] =>
      this.session.bank.instruments.flatMap((each, slot) =>
        each ? [[`${slot}`, `${slot} ${each.name ?? ""}`] as const] : [],
      );
    return this.choice(label, choices, {
      get: () => binding.get()?.toString(),
      set: (slot) => binding.set(Number(slot)),
    });
  }

  toggle(label: string, binding: Binding<boolean>): HTMLElement {
    const input = element("input", { type: "checkbox" });
    input.onchange = () =>
      this.complain(
        input,
        this.session.edit(() => binding.set(input.checked)),
      );
    input.onblur = () => this.complain(input, undefined);
    this.session.watch(() => {
      input.checked = binding.get() ?? false;
      input.disabled = binding.get() === undefined;
    });
    return element("label", { className: "field" }, input, label);
  }

  private labelled(label: string, control: HTMLElement): HTMLElement {
    return element("label", { className: "field" }, element("span", { className: "muted" }, label), control);
  }

  private numberBox(ariaLabel: string, { min, max, step }: Range, binding: Binding<number>): HTMLInputElement {
    const input = element("input", { type: "number", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel });
    this.connect(input, binding, () => {
      if (Number.isNaN(input.valueAsNumber)) return undefined;
      const value = clamp(input.valueAsNumber, min, max);
      return step === 1 ? Math.round(value) : value;
    });
    return input;
  }

  private complain(control: HTMLElement, sentence: string | undefined): void {
    const { complaint } = this;
    control.ariaInvalid = `${sentence !== undefined}`;
    complaint.remove();
    if (sentence === undefined) return;
    complaint.textContent = sentence;
    document.body.append(complaint);
    const { left, top, bottom } = control.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = complaint;
    complaint.style.left = `${Math.min(left, innerWidth - offsetWidth)}px`;
    complaint.style.top = `${bottom + offsetHeight < innerHeight ? bottom : top - offsetHeight}px`;
  }

  /** `read` gives undefined for what is half typed. */
  private connect<T>(
    control: HTMLInputElement | HTMLSelectElement,
    binding: Binding<T>,
    read: () => T | undefined,
  ): void {
    const { session } = this;
    let typing = false;
    control.oninput = () => {
      const value = read();
      typing = true;
      const refusal = value === undefined ? undefined : session.edit(() => binding.set(value), control);
      typing = false;
      this.complain(control, refusal ?? outOfRange(control));
    };
    control.onblur = () => this.complain(control, undefined);
    control.onchange = () => {
      session.endGesture();
      session.refresh();
    };
    session.watch(() => {
      const value = binding.get();
      control.disabled = value === undefined;
      if (!typing && control.value !== `${value ?? ""}`) control.value = `${value ?? ""}`;
    });
  }
}
