// WebKitGTK, over classic WebDriver. It shares its engine with Safari, but not its graphics, sound or storage.
import { spawn } from "node:child_process";
import { serveFiles } from "../static-host.ts";
import { startDesktop, stop } from "./desktop.ts";
import { type Driver, SCRIPT_TIMEOUT_MILLISECONDS, WINDOW } from "./driver.ts";
import { retry } from "./retry.ts";

export const WEBKIT_DRIVER = "WebKitWebDriver";

/** WebDriver's characters for named keys. */
const KEYS: Record<string, string> = {
  Enter: "\uE006",
  Escape: "\uE00C",
  ArrowLeft: "\uE012",
  Backspace: "\uE003",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};
/** The browser's toolbar, above the page. */
const TOOLBAR_HEIGHT = 40;

/** The driver cannot choose a port for itself. */
async function freePort(): Promise<string> {
  const { origin, close } = await serveFiles({});
  await close();
  return new URL(origin).port;
}

export async function launchWebKit(): Promise<Driver> {
  const [desktop, port] = await Promise.all([startDesktop(), freePort()]);
  const server = spawn(WEBKIT_DRIVER, [`--port=${port}`, "--host=127.0.0.1"], { env: desktop.env, stdio: "ignore" });
  const end = (): Promise<void> => stop(server).finally(desktop.close);
  const call = async <T>(method: string, path: string, body?: object): Promise<T> => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await retry("WebKit's driver", () => call("GET", "/status").then(Boolean, () => false));
    const capabilities = { alwaysMatch: { timeouts: { script: SCRIPT_TIMEOUT_MILLISECONDS } } };
    const session = `/session/${(await call<{ sessionId: string }>("POST", "/session", { capabilities })).sessionId}`;
    const post = <T = void>(path: string, body: object): Promise<T> => call("POST", session + path, body);
    const act = (type: string, ...actions: object[]): Promise<void> =>
      post("/actions", { actions: [{ type, id: type, actions }] });
    await post("/window/rect", { width: WINDOW.width, height: WINDOW.height + TOOLBAR_HEIGHT });
    return {
      goto: (url) => post("/url", { url }),
      run: (expression) => post("/execute/sync", { script: "return (0, eval)(arguments[0])", args: [expression] }),
      key: (key, down) => act("key", { type: down ? "keyDown" : "keyUp", value: KEYS[key] ?? key }),
      click: (x, y) =>
        act(
          "pointer",
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ),
      // WebDriver's own screenshot is painted afresh, and so hides what the compositor does to a canvas.
      screenshot: async () => desktop.screenshot(),
      close: () => call<void>("DELETE", session).finally(end),
    };
  } catch (error) {
    await end();
    throw error;
  }
}
