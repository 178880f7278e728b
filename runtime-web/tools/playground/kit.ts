// What the build hands to the playground's page (see tooling/build/playground.ts).

/** Something that a game can name. */
export interface ApiEntry {
  /** The library or kind of handle that has it; empty for a global. */
  owner: string;
  name: string;
  kind: "namespace" | "function" | "method" | "constant" | "callback";
  /** Such as `(x, y, color?)`; empty for what is not called. */
  call: string;
  /** The same with types and results. */
  signature: string;
  doc: string;
}

export interface Example {
  library: string;
  /** Such as `gfx.cls`. */
  name: string;
  code: string;
}

export interface Kit {
  /** The playground's game, as `mote export --html` writes it. Its script is the first program. */
  exportedPage: string;
  api: ApiEntry[];
  examples: Example[];
}
