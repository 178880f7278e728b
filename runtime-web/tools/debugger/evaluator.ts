// The line that runs Lua in the chosen call, and its answers.

import type { DebugFrame } from "../../../engine/lua/debug/frames.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import { element } from "../../dom.ts";
import type { DebugSession } from "./session.ts";
import { ValueTree } from "./value-tree.ts";

const KEPT_ANSWERS = 30;
const SHOWN_RESULTS = 20;
const HISTORY_KEYS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export class Evaluator {
  readonly answers = element("div", { className: "answers values scroll", role: "log", ariaLabel: "Answers" });
  readonly input = element("input", { ariaLabel: "Evaluate", spellcheck: false });
  private frame?: DebugFrame;
  private readonly history: string[] = [];
  private recalled = 0;

  /** `ran` is called after each line, which may have changed a variable. */
  constructor(
    private readonly session: DebugSession,
    private readonly ran: () => void,
  ) {
    this.input.onkeydown = (event) => {
      if (event.key === "Enter") this.run(this.input.value.trim());
      if (!(event.key in HISTORY_KEYS)) return;
      event.preventDefault();
      this.recalled = clamp(this.recalled + HISTORY_KEYS[event.key], 0, this.history.length);
      this.input.value = this.history[this.recalled] ?? "";
    };
  }

  /** The input is never disabled, which would take the focus from it at each step. */
  use(frame: DebugFrame | undefined): void {
    this.frame = frame;
    this.input.placeholder = frame ? `Evaluate in ${frame.name}` : "Pause the game to evaluate";
  }

  private run(source: string): void {
    const { engine, game } = this.session;
    if (!engine || !this.frame || !source) return;
    this.recalled = this.history.push(source);
    this.input.value = "";
    const outcome = engine.evaluate(this.frame, source);
    const rows =
      "error" in outcome
        ? [element("div", { className: "leaf bad" }, outcome.error.message)]
        : outcome.values.slice(0, SHOWN_RESULTS).map((value) => new ValueTree(game.lua).row({ name: "", value }));
    const { answers } = this;
    answers.append(element("div", {}, element("div", { className: "muted" }, `› ${source}`), ...rows));
    if (answers.childElementCount > KEPT_ANSWERS) answers.firstElementChild?.remove();
    answers.scrollTop = answers.scrollHeight;
    this.ran();
  }
}
