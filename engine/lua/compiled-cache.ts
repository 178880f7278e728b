/** More patterns, formats or beeps than a game spells out; one that builds them at run time starts the cache over. */
const MOST_ENTRIES = 256;
const LONGEST_KEY = 512;

/** Remembers what `compile` gave for short texts, in bounded memory. */
export class CompiledCache<T> {
  private readonly entries = new Map<string, T>();
  /** A loop mostly asks for one text again and again, and comparing is faster than hashing. */
  private lastText = "";
  private last: T | undefined = undefined;

  constructor(private readonly compile: (text: string) => T) {}

  get(text: string): T {
    if (this.last !== undefined && text === this.lastText) return this.last;
    const compiled = this.entries.get(text) ?? this.add(text);
    if (text.length <= LONGEST_KEY) {
      this.lastText = text;
      this.last = compiled;
    }
    return compiled;
  }

  private add(text: string): T {
    const compiled = this.compile(text);
    if (this.entries.size >= MOST_ENTRIES) this.entries.clear();
    if (text.length <= LONGEST_KEY) this.entries.set(text, compiled);
    return compiled;
  }
}
