import { decoder } from "@audio/decode-opus";
import { serveDecoder } from "../../audio/files/worker.ts";

serveDecoder(decoder);
