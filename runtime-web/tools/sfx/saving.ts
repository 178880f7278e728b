// Keeps the session and the file in step. Unsaved work has three guards: the browser asks before the page closes, a
// draft outlives a crash, and loading the file over it can be undone.

import { CONFLICT, type OpenedBank } from "../../../engine/devices/sound/opened-bank.ts";
import { writeBank } from "../../../engine/devices/sound/write-bank.ts";
import { element } from "../../dom.ts";
import type { Notice } from "../notice.ts";
import { Drafts, type StoredDraft } from "./drafts.ts";
import type { Session } from "./session.ts";

async function ask(address: string, request?: RequestInit): Promise<Response> {
  const response = await fetch(address, request).catch(() => {
    throw new Error('"mote sfx" is not running. Start it again, and keep this page open.');
  });
  if (!response.ok && response.status !== CONFLICT) throw new Error(await response.text());
  return response;
}

export async function openBank(): Promise<OpenedBank> {
  return (await ask("bank")).json();
}

export class Saving {
  private revision: string;
  private savedText: string;
  private draftText?: string;
  private readonly drafts: Drafts;
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly opened: OpenedBank,
    private readonly session: Session,
    private readonly notice: Notice,
  ) {
    this.revision = opened.revision;
    this.savedText = session.text;
    this.drafts = new Drafts(opened.path);
    this.restoreDraft();
    session.watch(() => this.keepDraft());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved) event.preventDefault();
    });
  }

  get unsaved(): boolean {
    return this.session.text !== this.savedText;
  }

  /** Each save waits for the one before, whose revision it has to quote. */
  save(overwriting?: string): void {
    this.last = this.last
      .then(() => this.write(overwriting ?? this.revision))
      .catch((error: Error) => this.notice.warn(`Not saved: ${error.message}`));
  }

  private async write(revision: string): Promise<void> {
    const { text, bank } = this.session;
    const query = new URLSearchParams({ revision, path: this.opened.path });
    const response = await ask(`bank?${query}`, { method: "PUT", body: writeBank(bank) });
    const current = await response.text();
    if (response.status === CONFLICT) {
      this.notice.warn(`Not saved: something else has changed ${this.opened.name} since it was opened here.`, {
        "Overwrite it": () => this.save(current),
        "Load it instead": () => this.load().catch((error: Error) => this.notice.warn(error.message)),
      });
      return;
    }
    this.revision = current;
    this.savedText = text;
    this.notice.clear();
    this.session.refresh();
  }

  private async load(): Promise<void> {
    const { revision, bank } = await openBank();
    this.revision = revision;
    this.savedText = JSON.stringify(bank);
    this.session.replace(bank);
    this.notice.tell("Loaded. Undo brings your version back.");
  }

  private keepDraft(): void {
    const text = this.unsaved ? this.session.text : undefined;
    if (text === this.draftText) return;
    this.draftText = text;
    this.drafts.keep(text === undefined ? undefined : { revision: this.revision, text });
  }

  /** Takes up the newest draft, and offers those of any other tabs. */
  private restoreDraft(): void {
    const seen = new Set([this.savedText]);
    const [newest, ...older] = this.drafts.others().filter((draft) => {
      const isNews = !seen.has(draft.text);
      if (!isNews) this.drafts.discard(draft);
      seen.add(draft.text);
      return isNews;
    });
    if (newest) this.takeUp(newest, older);
  }

  private takeUp(draft: StoredDraft, others: StoredDraft[]): void {
    this.revision = draft.revision;
    this.draftText = draft.text;
    this.session.replace(JSON.parse(draft.text));
    this.drafts.adopt(draft);
    const offers = others.map((other) => {
      const onclick = (): void => {
        this.drafts.leave();
        this.takeUp(
          other,
          this.drafts.others().filter(({ key }) => key !== other.key),
        );
      };
      return element("button", { onclick }, `Open the draft of ${new Date(other.edited).toLocaleString()}`);
    });
    this.notice.tell("Your unsaved changes from last time are back. Undo returns to the file as it is.", ...offers);
  }
}
