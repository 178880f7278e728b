import { renderUnicodeCompact } from "uqr";
import { expect, test } from "vitest";
import { lanDirections } from "./announce.ts";

const address = (text, internal = false) => ({ address: text, family: "IPv4", internal });

test("the QR code holds the home network's address, not a container's", () => {
  const interfaces = {
    lo: [address("127.0.0.1", true)],
    docker: [address("172.17.0.1")],
    wifi: [address("192.168.1.7")],
  };
  const [first, ...code] = lanDirections({ scheme: "http", port: 4680 }, interfaces).split("\n");
  expect(first).toBe("On your network: http://192.168.1.7:4680/  http://172.17.0.1:4680/");
  expect(code.join("\n")).toBe(renderUnicodeCompact("http://192.168.1.7:4680/", { border: 2 }));
});

test("says so when there is no network", () => {
  expect(lanDirections({ scheme: "http", port: 4680 }, { lo: [address("127.0.0.1", true)] })).toMatch(/no network/);
});
