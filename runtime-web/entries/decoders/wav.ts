import { decoder } from "@audio/decode-wav";
import { serveDecoder } from "../../audio/files/worker.ts";

serveDecoder(decoder);
