/** The files that `require(name)` tries, in order. The packer and the console both go by this. */
export function modulePaths(name: string): string[] {
  const stem = name.replaceAll(".", "/");
  return [`${stem}.lua`, `${stem}/init.lua`];
}
