// Loads what travels apart from a cartridge (see engine/cartridge/exported-page.ts).
import { ATTACHMENT_TYPE, attachmentUrl } from "../../../engine/cartridge/exported-page.ts";
import { element } from "../../dom.ts";

/** Gives an attachment in base64. */
export type LoadAttachment = (name: string) => Promise<string>;

function runScript(src: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const script: HTMLScriptElement & { attachment?: string } = element("script", { src });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.attachment) resolve(script.attachment);
      else reject(new Error(`${src} could not be loaded.`));
    };
    document.head.append(script);
  });
}

/** The script is read and not run, since an embedded game may come from another site. */
async function readScript(url: URL): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return (await response.text()).split('"')[1];
}

/** `page` is the game's page, and `address` is where that came from. */
export function attachmentsOf(page: Document, address: string | URL): LoadAttachment {
  return async (name) => {
    if (page.readyState === "loading") await new Promise((parsed) => page.addEventListener("DOMContentLoaded", parsed));
    const block = page.querySelector(`script[type="${ATTACHMENT_TYPE}"][data-name="${CSS.escape(name)}"]`);
    if (block) return block.textContent;
    const url = new URL(attachmentUrl(encodeURIComponent(name)), address);
    return url.protocol === "file:" ? runScript(url.href) : readScript(url);
  };
}
