// The page of `mote run`.
import "../dev/page.css";
import { addCaptures } from "../dev/captures.ts";
import { DevPage } from "../dev/page.ts";
import { addRecording } from "../dev/recording.ts";

const page = new DevPage();
addCaptures(page);
addRecording(page);
