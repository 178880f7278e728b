import { Program } from "./program.ts";

const DRAFT_KEY = "mote-playground:draft:";

interface StoredDraft {
  code: string;
  /** Milliseconds since 1970. */
  edited: number;
}

/** Where storage is blocked, even naming it throws. */
function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function readDraft(key: string): StoredDraft | undefined {
  try {
    const { code, edited } = JSON.parse(localStorage.getItem(key) ?? "");
    return typeof code === "string" ? { code, edited: Number(edited) } : undefined;
  } catch {
    return undefined;
  }
}

/** The visitor's drafts. Each has a key of its own, so that two tabs never write over each other's. */
export class Drafts {
  private readonly byId = new Map<string, Program>();

  /** `changedElsewhere` hears of each draft that another tab edits or deletes. */
  constructor(changedElsewhere: (draft?: Program) => void) {
    for (const key of storedKeys(DRAFT_KEY)) this.load(key);
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(DRAFT_KEY)) changedElsewhere(this.load(key));
    });
    addEventListener("beforeunload", (event) => {
      if (this.all.some((draft) => draft.unstored)) event.preventDefault();
    });
  }

  /** The last one edited comes first. */
  get all(): Program[] {
    return [...this.byId.values()].sort((a, b) => Number(b.edited) - Number(a.edited));
  }

  edit(program: Program, code: string): void {
    const draft: StoredDraft = { code, edited: Date.now() };
    this.byId.set(program.id, Object.assign(program, draft));
    try {
      localStorage.setItem(DRAFT_KEY + program.id, JSON.stringify(draft));
      program.unstored = false;
    } catch {
      program.unstored = true;
    }
  }

  delete(draft: Program): void {
    this.byId.delete(draft.id);
    for (const key of [DRAFT_KEY + draft.id, draft.savePrefix].flatMap(storedKeys)) localStorage.removeItem(key);
  }

  private load(key: string): Program | undefined {
    const id = key.slice(DRAFT_KEY.length);
    const stored = readDraft(key);
    if (!stored) return void this.byId.delete(id);
    const draft = Object.assign(this.byId.get(id) ?? new Program(stored.code, id), stored);
    this.byId.set(id, draft);
    return draft;
  }
}
