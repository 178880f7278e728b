// Unsaved work on one sound file. Each tab has a key of its own, so that none writes over or deletes another's.
export interface Draft {
  /** Of the file, when the work began. */
  revision: string;
  text: string;
}

export interface StoredDraft extends Draft {
  key: string;
  /** Milliseconds since 1970. */
  edited: number;
}

/** Where storage is blocked or full there are no drafts. The browser still asks before the page closes. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class Drafts {
  private readonly fileKey: string;
  private key: string;
  private own?: Draft;

  constructor(path: string) {
    this.fileKey = `mote-sfx:${path}`;
    this.key = this.newKey();
    // A tab that takes up this draft cannot know that its owner is still open.
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.key && newValue === null) this.keep(this.own);
    });
  }

  /** Those of other tabs, open or closed, newest first. */
  others(): StoredDraft[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys
      .filter((key) => key !== this.key && key.replace(/\|\d+$/, "") === this.fileKey)
      .flatMap((key) => {
        const { revision, text, edited = 0 } = attempt(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? {};
        return typeof text === "string" ? [{ key, revision, text, edited }] : [];
      })
      .sort((a, b) => b.edited - a.edited);
  }

  /** Stores this tab's draft, or removes it. Gives whether that worked. */
  keep(draft: Draft | undefined): boolean {
    this.own = draft;
    const store = (): boolean => {
      if (draft) localStorage.setItem(this.key, JSON.stringify({ ...draft, edited: Date.now() }));
      else localStorage.removeItem(this.key);
      return true;
    };
    return attempt(store) ?? false;
  }

  /** Leaves this tab's draft in storage, as a closed tab's, and starts another. */
  leave(): void {
    this.key = this.newKey();
  }

  private newKey(): string {
    return `${this.fileKey}|${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  }

  discard({ key }: StoredDraft): void {
    attempt(() => localStorage.removeItem(key));
  }

  /** Makes another's draft this tab's. */
  adopt(draft: StoredDraft): void {
    if (this.keep({ revision: draft.revision, text: draft.text })) this.discard(draft);
  }
}
