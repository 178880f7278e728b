// The `mote` command. Only the file of the command that was asked for is loaded, which keeps start-up short.
import { Command } from "commander";
import { description, version } from "../package.json";
import { UserError } from "./user-error.ts";

interface Entry {
  summary: string;
  examples: string[];
  /** A file in `commands/`, whose default export gives the command its arguments, options and action. */
  load(): Promise<{ default(command: Command): void }>;
}

const COMMANDS: Record<string, Entry> = {
  create: {
    summary: "Make a new game",
    examples: ["mote create my-game --yes", "mote create my-game --template fireflies"],
    load: () => import("./commands/create.ts"),
  },
  run: {
    summary: "Play a game in the browser and reload it at each save, or run it without a page",
    examples: ["mote run my-game", "mote run my-game --headless --frames 60 --screenshot last.png"],
    load: () => import("./commands/run.ts"),
  },
  test: {
    summary: "Run a game's *_test.lua files",
    examples: ["mote test", "mote test my-game --update"],
    load: () => import("./commands/test.ts"),
  },
  export: {
    summary: "Pack a game for the web, as a zip or as one HTML file",
    examples: ["mote export my-game", "mote export my-game --html game.html"],
    load: () => import("./commands/export.ts"),
  },
  serve: {
    summary: "Serve an export, as players will get it",
    examples: ["mote serve my-game/tiny-export.zip --port 8080"],
    load: () => import("./commands/serve.ts"),
  },
  rooms: {
    summary: "Run the server that pairs phones and online players, for any game",
    examples: ["mote rooms --port 4780", "mote rooms my-game --host"],
    load: () => import("./commands/rooms.ts"),
  },
  record: {
    summary: "Save a GIF or a PNG of a game being played",
    examples: ["mote record --duration 3", "mote record --input recording_000.json -o jump.gif"],
    load: () => import("./commands/record.ts"),
  },
  sfx: {
    summary: "Edit a game's instruments, effects and music",
    examples: ["mote sfx my-game"],
    load: () => import("./commands/sfx.ts"),
  },
  add: {
    summary: "List scripts, images, levels, sounds and fonts in _tiny.json",
    examples: ["mote add hero.png world.ldtk", "mote add --font=title --size 12 Title.ttf"],
    load: () => import("./commands/add.ts"),
  },
  resources: {
    summary: "Show the files that a game lists, or take one off",
    examples: ["mote resources --delete old.png"],
    load: () => import("./commands/resources.ts"),
  },
  update: {
    summary: "Show or change a game's settings",
    examples: ["mote update --zoom 3 --entry-point menu.lua"],
    load: () => import("./commands/update.ts"),
  },
  palette: {
    summary: "Show a game's colours, or take them from an image or a palette file",
    examples: ["mote palette --append hero.png"],
    load: () => import("./commands/palette.ts"),
  },
};

async function buildProgram(words: string[]): Promise<Command> {
  const program = new Command("mote").description(description).version(version).enablePositionalOptions();
  program.addHelpText("after", "\nExample:\n  mote create my-game --yes\n  mote run my-game");
  const wanted = words[0] === "help" ? words[1] : words[0];
  for (const [name, { summary, examples, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary).description(summary);
    command.addHelpText("after", `\nExample:\n${examples.map((example) => `  ${example}`).join("\n")}`);
    if (name === wanted) (await load()).default(command);
  }
  return program;
}

/** `words` are the arguments after `mote`. */
export async function runProgram(words: string[]): Promise<void> {
  try {
    await (await buildProgram(words)).parseAsync(words, { from: "user" });
  } catch (thrown) {
    if (!(thrown instanceof UserError)) throw thrown;
    console.error(thrown.message);
    process.exitCode = 1;
  }
}
