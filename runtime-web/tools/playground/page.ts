// The playground. The address's fragment says which program is open, so a reload and the Back button both work.

import { element } from "../../dom.ts";
import { download } from "../../download.ts";
import { Toolbar } from "../dev/toolbar.ts";
import { Notice } from "../notice.ts";
import { Drafts } from "./drafts.ts";
import { Editor } from "./editor.ts";
import type { GameFile } from "./game-file.ts";
import type { Kit } from "./kit.ts";
import { codeFromLink, codeToLink } from "./link.ts";
import { Log } from "./log.ts";
import { draftAddress, exampleAddress, FIRST_PROGRAM, Menus, NEW_PROGRAM } from "./menus.ts";
import { Program } from "./program.ts";
import { Runner } from "./runner.ts";

/** Longer than the gap between two keys of one word. */
const RELOAD_DELAY_MS = 400;
const LINK = "#code=";
const EMPTY_PROGRAM = "-- My game\n\nfunction _update()\nend\n\nfunction _draw()\n  gfx.cls()\nend\n";

function paletteStrip(colors: string[]): HTMLElement {
  const swatches = colors.map((color, at) => {
    const swatch = element("span", { title: color }, String(at + 1));
    swatch.style.borderColor = color;
    return swatch;
  });
  return element("div", { className: "palette muted", role: "img", ariaLabel: "The colours, by number" }, ...swatches);
}

export class Playground {
  private readonly menus: Menus;
  private readonly editor: Editor;
  private readonly runner: Runner;
  private readonly log = new Log();
  private readonly notice = new Notice();
  private readonly screen = element("div", { className: "screen" });
  private readonly deleteButton = element("button", { onclick: () => this.deleteDraft() }, "Delete");
  private readonly drafts = new Drafts((draft) => this.changedElsewhere(draft));
  private program = new Program("");
  private reloadTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly kit: Kit,
    private readonly file: GameFile,
  ) {
    this.menus = new Menus(kit.examples);
    this.runner = new Runner(this.file, this.log, (trouble) => this.editor.showTrouble(trouble));
    this.editor = new Editor(kit.api, {
      edited: (code, replacedAll) => this.edited(code, replacedAll),
      left: () => {
        this.runner.typing = false;
      },
    });
  }

  async start(): Promise<void> {
    const game = element("section", { className: "game" }, this.screen, paletteStrip(this.file.colors));
    document.body.append(this.header(), this.notice.view, element("main", {}, this.editor.view, game));
    await this.runner.mount(this.screen);
    game.append(this.gameBar(), this.log.view);
    addEventListener("hashchange", () => this.followAddress());
    await this.followAddress();
    // Whoever follows a link has come to play.
    if (location.hash.startsWith(LINK)) this.runner.focus();
    else this.editor.focus();
  }

  private header(): HTMLElement {
    return element(
      "header",
      { className: "bar" },
      element("h1", {}, "Mote", element("span", {}, " playground")),
      element("nav", { className: "row" }, this.menus.examples, this.menus.drafts, this.deleteButton),
      element("a", { className: "licenses muted", href: "licenses.txt", target: "_blank" }, "Licences"),
      element("button", { onclick: () => this.download() }, "Download"),
      element("button", { className: "primary", onclick: () => this.share() }, "Share"),
    );
  }

  private gameBar(): HTMLElement {
    const bar = new Toolbar();
    bar.title.textContent = "Console";
    bar.add({ label: "Restart", shortcut: "F2", run: () => this.restart() });
    const moveKeyboard = (): void => (this.screen.matches(":focus-within") ? this.editor : this.runner).focus();
    bar.add({ label: "Play / edit", shortcut: "Ctrl+Enter", run: moveKeyboard });
    // The game would take a shortcut's key as held, and never see it come up.
    this.screen.addEventListener("keydown", (event) => event.defaultPrevented && event.stopPropagation(), true);
    return bar.element;
  }

  private async followAddress(): Promise<void> {
    const address = location.hash;
    const found = await this.programAt(address).catch((error: Error) => error);
    if (address !== location.hash) return;
    this.notice.clear();
    if (found instanceof Program) return this.open(found);
    this.notice.warn(found.message);
    this.open(this.usualProgram());
  }

  private async programAt(address: string): Promise<Program> {
    if (address === "") return this.usualProgram();
    if (address === FIRST_PROGRAM) return new Program(this.file.firstProgram);
    if (address === NEW_PROGRAM) return new Program(EMPTY_PROGRAM);
    if (address.startsWith(LINK)) return new Program(await codeFromLink(address.slice(LINK.length)));
    const example = this.kit.examples.find((each) => exampleAddress(each) === address);
    const program = example
      ? new Program(example.code)
      : this.drafts.all.find((each) => draftAddress(each) === address);
    if (program) return program;
    throw new Error(
      "This address names no example, and no draft in this browser. Only a link from Share holds its code.",
    );
  }

  private usualProgram(): Program {
    return this.drafts.all[0] ?? new Program(this.file.firstProgram);
  }

  private open(program: Program): void {
    clearTimeout(this.reloadTimer);
    this.program = program;
    this.editor.open(program.code);
    this.runner.open(program);
    this.showMenus();
  }

  private edited(code: string, replacedAll: boolean): void {
    const { program, runner } = this;
    // Every notice is about the code as it was: its link, its error, or whether it could be stored.
    this.notice.clear();
    this.drafts.edit(program, code);
    if (program.unstored) {
      this.notice.warn(
        "This browser's storage is blocked or full, so your edits are not kept. Share them before you leave.",
      );
    }
    this.showMenus();
    if (replacedAll) runner.forgetState();
    this.reloadSoon();
  }

  private changedElsewhere(draft: Program | undefined): void {
    this.showMenus();
    if (draft !== this.program) return;
    this.notice.clear();
    this.editor.open(draft.code);
    this.reloadSoon();
  }

  private reloadSoon(): void {
    this.runner.typing = true;
    clearTimeout(this.reloadTimer);
    this.reloadTimer = setTimeout(() => this.runner.takeEdits(), RELOAD_DELAY_MS);
  }

  private restart(): void {
    clearTimeout(this.reloadTimer);
    this.runner.restart();
  }

  private showMenus(): void {
    const { program } = this;
    const address = program.isDraft ? draftAddress(program) : location.hash;
    if (address !== location.hash) history.replaceState(null, "", address);
    this.menus.show(this.drafts.all, address);
    this.deleteButton.hidden = !program.isDraft;
  }

  private deleteDraft(): void {
    if (!confirm(`Delete the draft "${this.program.name}" and its saves?`)) return;
    this.drafts.delete(this.program);
    location.replace("#");
  }

  private async share(): Promise<void> {
    const packed = await codeToLink(this.program.code).catch((error: Error) => this.notice.warn(error.message));
    if (!packed) return;
    const value = new URL(LINK + packed, location.href).href;
    const field = element("input", { value, readOnly: true, ariaLabel: "Link", className: "link" });
    this.notice.tell("This link holds the code as it is now. Copy it:", field);
    field.focus();
    field.select();
    // There is no clipboard over plain http, and a browser may refuse it.
    navigator.clipboard?.writeText(value).then(
      () => field.previousElementSibling?.replaceChildren("Copied. This link holds the code as it is now."),
      () => {},
    );
  }

  private download(): void {
    const { program } = this;
    if (this.runner.compiles()) download(`${program.name}.html`, "text/html", this.file.toHtml(program));
    else this.notice.warn("The code does not compile, so the file would not play. Fix the error first.");
  }
}
