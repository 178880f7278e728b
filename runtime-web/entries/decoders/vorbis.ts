import { decoder } from "@audio/decode-vorbis";
import { serveDecoder } from "../../audio/files/worker.ts";

serveDecoder(decoder);
