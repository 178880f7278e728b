import { element } from "../../dom.ts";
import { type Action, actionButton } from "./actions.ts";

const NOTICE_MS = 5000;

/** The strip under the game: its name, the latest notice, and a button for each shortcut. */
export class Toolbar {
  readonly title = element("h1");
  readonly offline = element("span", { className: "bad", hidden: true }, "Waiting for mote run…");
  private readonly notice = element("span", { className: "notice grow", role: "status" });
  readonly element = element("footer", { className: "bar" }, this.title, this.offline, this.notice);
  private noticeTimer?: ReturnType<typeof setTimeout>;

  add(action: Action): HTMLButtonElement {
    return this.element.appendChild(actionButton(action));
  }

  say(text: string, tone: "good" | "bad" | "muted" = "muted"): void {
    this.notice.replaceChildren(element("span", { className: tone, title: text }, text));
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => this.notice.replaceChildren(), NOTICE_MS);
  }
}
