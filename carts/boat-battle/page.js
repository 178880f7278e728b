// A pretend store: no money changes hands. It speaks to shop.lua as a real one would, so to sell for real, replace this
// file with the RevenueCat recipe in Mote's docs/page.md.
const RECEIPT = "boat-battle:pretend-receipt";
const STYLE = "max-width: 20em; padding: 1.2em; border: 2px dashed #f98f3a; border-radius: 12px; font: 16px system-ui";

/** Storage may be blocked, and the purchase then lasts as long as the page. */
function receipt(text) {
  try {
    if (text) localStorage.setItem(RECEIPT, text);
    return localStorage.getItem(RECEIPT);
  } catch {
    return text;
  }
}

/** Stands in for the store's own checkout. Each answer is a button, and gives its result. */
function checkout(question, answers) {
  const dialog = document.createElement("dialog");
  dialog.style.cssText = STYLE;
  dialog.innerHTML = `<h3 tabindex="-1" autofocus>Pretend store</h3><p>${question} No real money is involved.</p>`;
  for (const [label, result] of Object.entries({ ...answers, "Make it fail": "failed", Cancel: "cancelled" })) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.style.cssText = "display: block; width: 100%; margin-top: .5em; padding: .6em; font: inherit";
    button.onclick = () => dialog.close(result);
    dialog.append(button);
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {import("mote-engine/web").MountedGame} game */
export default function (game) {
  let owned = Boolean(receipt());
  let open;

  function tell() {
    game.setSeat({ galleon: owned });
    game.send("store", { owned, price: "0.00", pretend: true });
  }

  function begin(question, answers) {
    if (open) return;
    open = checkout(question, answers);
    open.onclose = () => {
      const result = open.returnValue || "cancelled";
      open.remove();
      open = undefined;
      if (result === "owned") owned = Boolean(receipt("golden galleon"));
      tell();
      game.send("result", result);
    };
  }

  game.addEventListener("message", ({ detail: { name } }) => {
    if (name === "store") tell();
    if (name === "buy") begin("Buy the golden galleon?", { "Pretend to pay": "owned" });
    if (name === "restore") begin("Did you buy it on another device?", { "Pretend I did": "owned", No: "nothing" });
    if (name === "stop") open?.close();
  });
  tell();
}
