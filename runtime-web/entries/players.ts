// The page of `mote run --players N`.
import "../tools/players/page.css";
import { showPlayers } from "../tools/players/page.ts";

showPlayers(Number(document.currentScript?.dataset.players));
