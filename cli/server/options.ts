import { Option } from "commander";
import { wholeNumber } from "../terminal/options.ts";

const LAST_PORT = 65_535;

export function portOption(): Option {
  return new Option("--port <n>", "the port to serve on (default: the next free one)").argParser(
    wholeNumber(0, LAST_PORT),
  );
}

export function hostOption(): Option {
  return new Option("--host", "let phones and other devices on your network play, and print a QR code");
}

export function httpsOption(): Option {
  return new Option("--https", "serve with a certificate made on the spot, which phones need to steer by tilt");
}
