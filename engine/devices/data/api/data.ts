import { native } from "../../../lua/binding/declare.ts";
import { optional, string } from "../../../lua/binding/params.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import type { DataFiles } from "./files.ts";

export function dataLibrary(lua: Lua, files: DataFiles): Library {
  const members = [
    native({
      name: "load",
      doc:
        'A file that "data" in `_tiny.json` lists. JSON gives what it holds, CSV a list of rows keyed by the header, ' +
        "and any other file its text. The tables are new at each call, and the game's to change.",
      params: [string("path")],
      returns: "any",
      example: `local function price_of(id)
  for item in all(data.load("items.csv")) do
    if item.id == id then return item.price end
  end
end`,
      run: (path) => files.load(path),
    }),
    native({
      name: "list",
      doc: "The paths of the data files in the manifest's order, or of those that start with `prefix`.",
      params: [optional(string("prefix"), "")],
      returns: "string[]",
      example: 'for path in all(data.list("languages/")) do console.log(path) end',
      run: (prefix) => {
        const { paths } = files;
        lua.spend(paths.length);
        return lua.from(paths.filter((path) => path.startsWith(prefix)));
      },
    }),
  ];
  return { name: "data", doc: "The game's JSON, CSV and text files.", members };
}
