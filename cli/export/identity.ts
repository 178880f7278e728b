import { randomUUID } from "node:crypto";
import { editManifest } from "../authoring/manifest-editor.ts";
import { MANIFEST_FILE, type Settings } from "../pack/manifest.ts";

/**
 * Gives a game that has no id one of its own, for good. Until then it goes by its name, which other games on a site may
 * share and which changes with its folder's. That name is kept as `formerId`, so that players' saves are still found.
 */
export async function ensureId(directory: string): Promise<Pick<Settings, "id" | "formerId">> {
  const { settings, isNew } = await editManifest(directory, (editor) => {
    const { id, formerId } = editor.settings;
    const isNew = !editor.statesId();
    if (isNew) editor.set(["id"], randomUUID());
    if (isNew && formerId === undefined) editor.set(["formerId"], id);
    return { settings: editor.settings, isNew };
  });
  if (isNew) console.log(`Gave the game an "id" in ${MANIFEST_FILE}. Keep it: players' saves are stored under it.`);
  return { id: settings.id, formerId: settings.formerId };
}
