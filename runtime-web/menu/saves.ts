// The pause menu's page of saves, and the notice that sends a player there.
import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { saveKey } from "../../engine/devices/saves/storage.ts";
import { element } from "../dom.ts";
import { download } from "../download.ts";
import { MAX_BACKUP_BYTES, NOT_A_BACKUP, readBackup, writeBackup } from "../storage/backup.ts";
import type { GameStorage, Trouble } from "../storage/game-storage.ts";
import type { Menu, Page } from "./menu.ts";
import { backRow, linkRow } from "./rows.ts";

const NOTICE_MS = 8000;
const SITUATIONS = {
  unstored: "This browser is not storing your progress.",
  fleeting: "This browser forgets your progress when it closes.",
  damaged: "A save was damaged, and has been set aside.",
  week: "This browser forgets your progress after a week without a visit.",
  lasting: "Your progress is kept in this browser.",
};
const ADVICE = "Pause and choose Saves to keep a copy.";

export const SAVES_STYLE = `
.saves-notice {
  position: absolute; inset: 10px 56px auto; width: fit-content; margin: 0 auto; padding: 8px 14px; border-radius: 10px;
  background: #161924f0; box-shadow: inset 3px 0 var(--accent); font-size: 14px; pointer-events: none;
}`;

export interface SavesContext {
  menu: Menu;
  storage: GameStorage;
  manifest(): Manifest;
  hasPauseMenu(): boolean;
  restart(): void;
}

export class SavesMenu {
  readonly notice = element("p", { className: "saves-notice", role: "status", hidden: true });
  private readonly told = new Set<Trouble>();
  private hiding?: ReturnType<typeof setTimeout>;
  /** Kept here, since Safari may collect an input that is in no page while its dialog is open. */
  private readonly picker = element("input", { type: "file", accept: ".json,application/json" });

  constructor(private readonly context: SavesContext) {
    const { menu, storage } = context;
    menu.extend(() =>
      storage.used || storage.saves().size > 0 ? linkRow(menu, "Saves", () => this.page()) : undefined,
    );
    this.picker.onchange = () => this.picked();
  }

  /** Each trouble is shown once a visit. */
  tell(trouble: Trouble): void {
    if (this.told.has(trouble)) return;
    this.told.add(trouble);
    const { menu, hasPauseMenu } = this.context;
    const sentences = [SITUATIONS[trouble], ...(trouble !== "damaged" && hasPauseMenu() ? [ADVICE] : [])];
    this.notice.textContent = sentences.map((sentence) => menu.say(sentence)).join(" ");
    this.notice.hidden = false;
    clearTimeout(this.hiding);
    this.hiding = setTimeout(() => {
      this.notice.hidden = true;
    }, NOTICE_MS);
  }

  private page(): Page {
    const { menu, storage } = this.context;
    const kept = storage.lifetime === "session" ? "fleeting" : storage.lifetime;
    const rows = [
      ...(storage.saves().size > 0 ? [{ label: "Download my saves", press: () => this.download() }] : []),
      { label: "Restore from a file", press: () => this.pick() },
      backRow(menu),
    ];
    return { title: "Saves", rows, note: SITUATIONS[storage.unstored.size > 0 ? "unstored" : kept] };
  }

  private download(): void {
    const manifest = this.context.manifest();
    download(`${manifest.name} saves.json`, "application/json", writeBackup(manifest, this.context.storage.saves()));
  }

  private pick(): void {
    // Browsers open the dialog only for a click, a tap or a key, and say nothing to a gamepad.
    if (navigator.userActivation?.isActive === false) this.refuse("Click or tap this row to choose a file.");
    else this.picker.click();
  }

  private async picked(): Promise<void> {
    const { menu, manifest } = this.context;
    const [file] = this.picker.files ?? [];
    if (!file) return;
    const text = file.size > MAX_BACKUP_BYTES ? undefined : await file.text().catch(() => undefined);
    this.picker.value = "";
    const saves = text === undefined ? NOT_A_BACKUP : readBackup(text, manifest());
    if (typeof saves === "string") return this.refuse(saves);
    const rows = [
      backRow(menu, "Keep what I have"),
      { label: "Restore and restart", press: () => this.restore(saves) },
    ];
    menu.push(() => ({ title: "Restore saves?", rows, note: "The file's saves replace those in this browser." }));
  }

  private refuse(note: string): void {
    const { menu } = this.context;
    menu.push(() => ({ title: "Not restored", rows: [backRow(menu)], note }));
  }

  /** The game starts again, or it would write what it remembers over them. */
  private restore(saves: Map<string, string>): void {
    const { storage, manifest, restart } = this.context;
    for (const [name, text] of saves) {
      try {
        storage.write(saveKey(manifest().id, name), text);
      } catch {
        // It holds until the page closes, and the player has been told.
      }
    }
    restart();
  }
}
