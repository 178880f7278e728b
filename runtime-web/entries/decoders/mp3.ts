import { decoder } from "@audio/decode-mp3";
import { serveDecoder } from "../../audio/files/worker.ts";

serveDecoder(decoder);
