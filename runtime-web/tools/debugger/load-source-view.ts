import { SOURCE_VIEW_SCRIPT } from "../../../engine/net/dev-protocol.ts";
import { element } from "../../dom.ts";
import type { SourceView } from "./source-view.ts";

export const SOURCE_VIEW_TAG = "mote-source-view";

export function loadSourceView(): Promise<SourceView> {
  return new Promise((resolve, reject) => {
    const onload = (): void => resolve(document.createElement(SOURCE_VIEW_TAG) as SourceView);
    const onerror = (): void => reject(new Error('The scripts cannot be shown: "mote run" has stopped.'));
    document.head.append(element("script", { src: SOURCE_VIEW_SCRIPT, onload, onerror }));
  });
}
