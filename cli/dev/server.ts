import { readFileSync } from "node:fs";
import { type WebSocket, WebSocketServer } from "ws";
import { attachmentPath, attachmentScript, PAGE_SCRIPT } from "../../engine/cartridge/exported-page.ts";
import {
  INPUT_PATH,
  PLAYER_PAGE,
  type RunSettings,
  SOURCE_VIEW_SCRIPT,
  type Status,
} from "../../engine/net/dev-protocol.ts";
import type { Recording } from "../../engine/timeline/recording.ts";
import { controllerFiles, startTag } from "../export/online.ts";
import { digest } from "../files/digest.ts";
import { webFilePath } from "../installation.ts";
import { attachmentsOf } from "../pack/attachments.ts";
import { encodeCartridge } from "../pack/encode.ts";
import type { Packed } from "../pack/packer.ts";
import { Reviewer } from "../pack/review.ts";
import { isRoomCall, RoomServer } from "../rooms/server.ts";
import { announce } from "../server/announce.ts";
import { fixedFile, listen, type Routes } from "../server/http.ts";
import { lanUrls } from "../server/lan.ts";
import { toolRoutes } from "../server/tool-page.ts";
import { fileRoutes } from "./file-routes.ts";
import { LiveGame, type Update } from "./live-game.ts";
import { LivePageScript } from "./live-page-script.ts";
import { Reporter } from "./reporter.ts";
import { watchFolder } from "./watcher.ts";

/** The page has the processor to itself while it takes a save, and a quick second save finds the server free. */
const REVIEW_DELAY_MS = 500;

export interface StartOptions {
  port?: number;
  lan?: boolean;
  https?: boolean;
  open: boolean;
  /** How many screens of one match to show side by side. */
  players?: number;
}

export class DevServer {
  private readonly pages = new WebSocketServer({ noServer: true });
  private readonly rooms = new RoomServer();
  private readonly game: LiveGame;
  private readonly reporter: Reporter;
  private readonly pageScript: LivePageScript;
  private readonly reviewer: Reviewer;
  private reviewDue?: NodeJS.Timeout;
  private readonly attachmentRoutes: string[] = [];
  private readonly routes: Routes = {
    [`GET /${PAGE_SCRIPT}`]: async () => ({ type: ".js", body: await this.pageScript.code() }),
    [`GET /${SOURCE_VIEW_SCRIPT}`]: () => ({
      type: ".js",
      body: readFileSync(webFilePath(SOURCE_VIEW_SCRIPT)),
    }),
  };

  constructor(
    directory: string,
    private readonly settings: RunSettings,
    input?: Recording,
  ) {
    if (input) {
      const text = JSON.stringify(input);
      this.settings = { ...settings, input: digest(text) };
      this.routes[`GET ${INPUT_PATH}`] = fixedFile(INPUT_PATH, text);
    }
    this.reporter = new Reporter(directory);
    this.game = new LiveGame(directory, (update) => this.publish(update));
    this.pageScript = new LivePageScript(this.game.packer.files, () => this.game.packed?.settings.page);
    this.reviewer = new Reviewer(this.game.packer.files);
  }

  async start({ open, players, ...options }: StartOptions): Promise<void> {
    const { game } = this;
    const { lan } = options;
    const routes = Object.assign(
      this.routes,
      fileRoutes(game, (name) => this.reporter.saved(name)),
    );
    const listening = await listen({
      ...options,
      routes,
      upgrade: (request, socket, head) => {
        if (isRoomCall(request)) this.rooms.upgrade(request, socket, head);
        else this.pages.handleUpgrade(request, socket, head, (page) => this.greet(page));
      },
    });
    // Whatever the manifest's `online` says, pages pair here: working on a game contacts no other machine.
    const online = { server: "./", lanAddress: lan ? lanUrls(listening).at(0) : undefined };
    Object.assign(routes, toolRoutes("dev", "Mote", startTag("dev.js", online)));
    if (players !== undefined) {
      routes[`GET /${PLAYER_PAGE}`] = routes["GET /"];
      Object.assign(
        routes,
        toolRoutes("players", "Mote", `<script src="players.js" data-players="${players}"></script>`),
      );
    }
    for (const [name, body] of Object.entries(controllerFiles(online))) routes[`GET /${name}`] = fixedFile(name, body);
    await watchFolder(game.packer.files.directory, () => this.refresh());
    announce(listening, { lan, open });
    await this.refresh({ patient: false });
  }

  private async refresh(options?: { patient: boolean }): Promise<void> {
    await this.game.refresh(options);
    if (await this.pageScript.refresh()) this.publish({ changes: {}, reload: false });
  }

  private get warnings(): string[] {
    return [...(this.game.packed?.warnings ?? []), ...this.pageScript.warnings];
  }

  private greet(page: WebSocket): void {
    page.on("error", () => page.terminate());
    page.on("message", (data) => {
      try {
        this.reporter.fromPage(String(data));
      } catch {
        page.terminate();
      }
    });
    this.send([page], { changes: this.game.packed?.cartridge ?? {}, reload: true });
  }

  private routeAttachments(packed: Packed): void {
    for (const route of this.attachmentRoutes.splice(0)) delete this.routes[route];
    for (const [name, read] of attachmentsOf(packed)) {
      const route = `GET /${attachmentPath(name)}`;
      this.attachmentRoutes.push(route);
      this.routes[route] = () => ({ type: ".js", body: attachmentScript(read()) });
    }
  }

  private publish(update: Update): void {
    if (this.game.packed) this.routeAttachments(this.game.packed);
    const { packed, problem } = this.game;
    this.send([...this.pages.clients], update);
    this.reporter.packed(problem, this.warnings);
    clearTimeout(this.reviewDue);
    if (packed) this.reviewDue = setTimeout(() => this.review(packed), REVIEW_DELAY_MS);
  }

  /** Reports what `mote export` would, which the game may not come to while its author plays. */
  private review(packed: Packed): void {
    const { errors, warnings } = this.reviewer.review(packed);
    for (const error of errors) this.reporter.error(error);
    this.reporter.reviewed(warnings);
  }

  private send(pages: WebSocket[], { changes, reload }: Update): void {
    if (pages.length === 0) return;
    const { packed, packer } = this.game;
    const folder = digest(packer.files.directory);
    const pageScript = packed?.settings.page === undefined ? undefined : this.pageScript.revision;
    const status: Status = { run: { ...this.settings, folder, pageScript }, warnings: this.warnings, reload };
    const messages: (string | Uint8Array)[] = [];
    try {
      if (Object.keys(changes).length > 0) messages.push(encodeCartridge(changes));
      messages.push(JSON.stringify({ ...status, problem: this.game.problem }));
    } catch (tooLarge) {
      messages.push(JSON.stringify({ ...status, problem: (tooLarge as Error).message, reload: false }));
    }
    for (const page of pages) for (const message of messages) page.send(message);
  }
}
