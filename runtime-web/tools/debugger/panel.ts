// The debugger's panel, beside the game. It is attached while it is open.
import "./panel.css";
import type { StepKind } from "../../../engine/lua/debug/debugger.ts";
import { gameGlobals } from "../../../engine/lua/debug/display.ts";
import type { DebugFrame } from "../../../engine/lua/debug/frames.ts";
import { element } from "../../dom.ts";
import type { Player } from "../../player/player.ts";
import { actionButton, relabel } from "../dev/actions.ts";
import type { DevPage } from "../dev/page.ts";
import { BreakpointList } from "./breakpoint-list.ts";
import { Evaluator } from "./evaluator.ts";
import { redraw } from "./redraw.ts";
import { ScriptPane } from "./script-pane.ts";
import { DebugSession, type Pause } from "./session.ts";
import { ValueTree } from "./value-tree.ts";

/** A stack that has overflowed has 200,000 calls. */
const SHOWN_CALLS = 100;
const LONGEST_MESSAGE = 500;
const NOT_IN_A_MATCH = "A match cannot wait for the debugger. Save its recording, and play that with mote run --input.";
const NEEDS_COMPILED =
  "The debugger needs the compiled tier, and this game is running on fengari. Start mote run with --vm compiled.";

function describePause({ reason, error, frames: [top] }: Pause): string {
  const place = top ? ` at ${top.file}:${top.line}` : "";
  const message = error?.message.slice(0, LONGEST_MESSAGE);
  if (reason === "error") return `Error${place}: ${message}`;
  return error ? `The condition${place} failed: ${message}` : `Paused${place}`;
}

function titled(title: string, ...content: HTMLElement[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), ...content);
}

class DebuggerPanel {
  private readonly element = element("aside", { className: "debugger", ariaLabel: "Debugger" });
  private readonly tools: HTMLElement[];
  private readonly refusal = element("p", { className: "refusal" });
  private readonly status = element("p", { className: "status", role: "status" });
  private readonly stack = element("div", {
    className: "stack scroll",
    role: "group",
    ariaLabel: "Call stack",
    tabIndex: -1,
  });
  private readonly variables = element("div", {
    className: "values scroll",
    role: "group",
    ariaLabel: "Variables",
    tabIndex: -1,
  });
  private readonly resume: HTMLButtonElement;
  private readonly steps: HTMLButtonElement[];
  private readonly options = { stopOnError: element("input"), notify: element("input") };
  private readonly script: ScriptPane;
  private readonly breakpoints: BreakpointList;
  private readonly evaluator: Evaluator;
  private readonly openedRows = new Set(["Locals", "Upvalues", "Globals"]);
  private pause?: Pause;
  private frame?: DebugFrame;
  private notification?: Notification;

  constructor(
    private readonly page: DevPage,
    private readonly session: DebugSession,
  ) {
    this.script = new ScriptPane(session, (breakpoint) => this.breakpoints.editCondition(breakpoint));
    this.breakpoints = new BreakpointList(session, (file, line) => this.script.reveal(file, line));
    this.evaluator = new Evaluator(session, () => this.drawVariables());
    const step = (label: string, shortcut: string, kind: StepKind): HTMLButtonElement =>
      actionButton({ label, shortcut, repeats: true, run: () => session.pause && session.step(kind) });
    this.resume = actionButton({ label: "Break", shortcut: "F8", run: () => session.resumeOrPause() });
    this.steps = [step("Over", "F10", "over"), step("In", "F11", "in"), step("Out", "Shift+F11", "out")];
    const options = [this.option("stopOnError", "Stop on error"), this.option("notify", "Notify")];
    const { notify } = this.options;
    notify.addEventListener("change", () => notify.checked && this.askToNotify());
    this.tools = [
      element("div", { className: "row" }, this.resume, ...this.steps, ...this.script.controls),
      element("div", { className: "row" }, this.script.files, this.status, ...options),
      this.script.code,
      element(
        "div",
        { className: "lists" },
        element("div", {}, titled("Call stack", this.stack), titled("Breakpoints", this.breakpoints.element)),
        element("div", {}, this.variables, this.evaluator.answers, this.evaluator.input),
      ),
    ];
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && page.player?.focus());
    this.choose(undefined);
  }

  async focus(): Promise<void> {
    await this.script.load();
    this.script.focus();
  }

  draw(): void {
    const { page, session } = this;
    const { pause, engine, store } = session;
    if (pause !== this.pause) this.showPause(pause);
    if (!store.current.open) this.element.remove();
    else if (!this.element.isConnected) page.main.append(this.element);
    if (!engine) this.refusal.textContent = page.player?.pilot ? NOT_IN_A_MATCH : NEEDS_COMPILED;
    const content = engine ? this.tools : [this.refusal];
    if (this.element.firstChild !== content[0]) this.element.replaceChildren(...content);
    if (!engine) return;
    this.script.load();
    this.script.draw();
    this.breakpoints.draw();
    this.options.stopOnError.checked = store.current.stopOnError;
    this.options.notify.checked = store.current.notify;
    relabel(this.resume, pause ? "Resume" : "Break");
    this.resume.classList.toggle("primary", pause !== undefined);
    // Disabling a button would take the focus from it, and a step may let the game run for a moment.
    for (const button of this.steps) button.ariaDisabled = String(!pause);
    const waiting = session.saveIsWaiting ? ". Your save loads when this tick ends." : "";
    this.status.textContent = pause ? describePause(pause) + waiting : "Waiting for a breakpoint";
    this.status.className = `status grow ${pause?.error ? "bad" : pause ? "" : "muted"}`;
  }

  private option(name: keyof DebuggerPanel["options"], label: string): HTMLElement {
    const box = Object.assign(this.options[name], { type: "checkbox" });
    box.onchange = () => {
      this.session.store.change({ [name]: box.checked });
      this.session.sync();
    };
    return element("label", {}, box, ` ${label}`);
  }

  private async askToNotify(): Promise<void> {
    if ((await Notification.requestPermission()) === "granted") return;
    this.page.toolbar.say("The browser does not let this page show notifications.", "bad");
    this.options.notify.click();
  }

  private showPause(pause: Pause | undefined): void {
    this.pause = pause;
    this.page.setSign(pause ? "⏸ Paused: " : "");
    this.notification?.close();
    if (pause && this.session.store.current.notify && !document.hasFocus()) {
      this.notification = new Notification(document.title, { body: describePause(pause) });
      this.notification.onclick = () => window.focus();
    }
    this.choose(pause?.frames[0]);
  }

  private choose(frame: DebugFrame | undefined): void {
    this.frame = frame;
    const frames = this.pause?.frames ?? [];
    const calls = frames
      .slice(0, SHOWN_CALLS)
      .map((each) =>
        element(
          "button",
          { className: "plain", ariaCurrent: String(each === frame), onclick: () => this.choose(each) },
          element("span", { className: "grow" }, each.name.replace(/^function '(.*)'$/, "$1")),
          element("span", { className: "muted" }, `${each.file}:${each.line}`),
        ),
      );
    redraw(this.stack, ...calls, frames.length > SHOWN_CALLS ? `and ${frames.length - SHOWN_CALLS} more` : "");
    this.script.mark(frame);
    this.evaluator.use(frame);
    this.drawVariables();
  }

  private drawVariables(): void {
    const { frame, variables } = this;
    // The last values stay, dimmed, so that the list keeps its place from one step to the next.
    variables.classList.toggle("stale", !frame);
    if (!frame) return;
    const { lua, libraries } = this.session.game;
    const tree = new ValueTree(lua, this.openedRows);
    redraw(
      variables,
      tree.section("Locals", () => frame.locals),
      tree.section("Upvalues", () => frame.upvalues),
      tree.section("Globals", () => gameGlobals(lua, libraries)),
    );
  }
}

export function addDebugger(page: DevPage): void {
  page.afterMount.push(() => {
    const player = page.player as Player;
    const session = new DebugSession(page, player);
    let panel: DebuggerPanel | undefined;
    const toggle = (): void => {
      const open = !session.store.current.open;
      session.store.change({ open });
      session.sync();
      if (open && session.engine) panel?.focus();
      else player.focus();
    };
    const button = page.toolbar.add({ label: "Debugger", shortcut: "Ctrl+D", run: toggle });
    session.onChange = () => {
      const { open } = session.store.current;
      button.ariaPressed = String(open);
      if (open) panel ??= new DebuggerPanel(page, session);
      panel?.draw();
    };
    session.sync();
  });
}
