import { decoder } from "../../../engine/devices/sound/files/flac.ts";
import { serveDecoder } from "../../audio/files/worker.ts";

serveDecoder(decoder);
