// The sound editor's page: a bar of commands, a list of what the tab in front holds, and that tab.
import type { OpenedBank } from "../../../engine/devices/sound/opened-bank.ts";
import { element } from "../../dom.ts";
import { Notice } from "../notice.ts";
import { button, Controls, row, setChoices } from "./controls.ts";
import { effectsView } from "./effects-view.ts";
import { instrumentsView } from "./instruments-view.ts";
import { musicView } from "./music-view.ts";
import { Playing } from "./playing.ts";
import { Saving } from "./saving.ts";
import { type Selection, Session, TABS } from "./session.ts";
import { Transport } from "./transport.ts";
import { type Desk, isTyping, type View } from "./view.ts";

function sidebar(session: Session, front: () => View): HTMLElement {
  const list = element("select", { className: "grow", size: 2 });
  list.onchange = () => session.select({ [front().chooses]: list.selectedIndex });
  const add = button("Add one", () => front().add?.());
  const copy = button("Copy", () => front().copy(), "Copy this into an empty slot");
  const clear = button("Clear", () => front().clear(), "Empty this slot");
  session.watch(() => {
    const view = front();
    setChoices(
      list,
      view.names().map((name, index) => [`${index}`, `${index} ${name}`]),
    );
    list.ariaLabel = session.selection.tab;
    list.selectedIndex = session.selection[view.chooses];
    add.hidden = !view.add;
    copy.disabled = clear.disabled = view.isEmpty();
  });
  return element("nav", { className: "column" }, list, row(copy, clear, add));
}

function tabBar(session: Session): HTMLElement {
  const tabs = TABS.map((tab, index) => {
    const chooser = Object.assign(
      button(tab, () => session.select({ tab }), `${index + 1}`),
      { role: "tab" },
    );
    session.watch(() => {
      chooser.ariaSelected = `${session.selection.tab === tab}`;
    });
    return chooser;
  });
  return element("div", { className: "row", role: "tablist" }, ...tabs);
}

function listenToKeys(session: Session, saving: Saving, playing: Playing): void {
  const commands: Record<string, (shift: boolean) => void> = {
    s: () => saving.save(),
    e: () => playing.export(),
    y: () => session.redo(),
    z: (shift) => (shift ? session.redo() : session.undo()),
  };
  const actionOf = (event: KeyboardEvent): (() => void) | undefined => {
    if (event.ctrlKey || event.metaKey) return commands[event.key.toLowerCase()]?.bind(undefined, event.shiftKey);
    if (isTyping(event) || event.altKey) return undefined;
    const tab = TABS.find((_, index) => event.code === `Digit${index + 1}`);
    if (tab) return () => session.select({ tab });
    // Space is the only key that ticks a box. A button still has Enter.
    const ticking = event.target instanceof HTMLInputElement && event.target.type === "checkbox";
    return event.key === " " && !ticking ? () => playing.toggle() : undefined;
  };
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  });
}

/** For what an edit or another selection may make untrue, unlike the notices about saving. */
function passingNotice(session: Session): Notice {
  const notice = new Notice();
  let { text, selection } = session;
  session.watch(() => {
    if (session.text !== text || session.selection !== selection) notice.clear();
    ({ text, selection } = session);
  });
  return notice;
}

export function soundEditor(opened: OpenedBank): HTMLElement[] {
  const session = new Session(opened.bank);
  const notice = new Notice();
  const saving = new Saving(opened, session, notice);
  const hints = passingNotice(session);
  const desk: Desk = { session, notice: hints, controls: new Controls(session), transport: new Transport() };
  const views = { Effects: effectsView(desk), Instruments: instrumentsView(desk), Music: musicView(desk) };
  const front = (): View => views[session.selection.tab];
  const playing = new Playing(desk, front);
  listenToKeys(session, saving, playing);

  const undo = button("Undo", () => session.undo(), "Ctrl+Z");
  const redo = button("Redo", () => session.redo(), "Ctrl+Shift+Z");
  const save = button("Save", () => saving.save(), "Ctrl+S");
  const state = element("span", { className: "grow state", role: "status" });
  const stage = element("div", { className: "column grow stage", role: "tabpanel" });
  let shownTab: Selection["tab"] | undefined;
  session.watch(() => {
    undo.disabled = !session.canUndo;
    redo.disabled = !session.canRedo;
    save.classList.toggle("primary", saving.unsaved);
    state.textContent = `${opened.name}: ${saving.unsaved ? "unsaved changes" : "saved"}`;
    document.title = `${saving.unsaved ? "• " : ""}${opened.name} - Mote sounds`;
    if (session.selection.tab === shownTab) return;
    if (shownTab) desk.transport.stop();
    shownTab = session.selection.tab;
    stage.replaceChildren(front().content);
  });
  const title = element("h1", {}, "Mote sounds");
  const bar = element(
    "header",
    { className: "bar" },
    title,
    tabBar(session),
    playing.button,
    state,
    undo,
    redo,
    playing.exportButton,
    save,
  );
  const main = element("main", {}, sidebar(session, front), stage);
  session.refresh();
  return [bar, notice.view, hints.view, main];
}
