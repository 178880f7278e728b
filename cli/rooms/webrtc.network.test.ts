import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { clientPlatform } from "./webrtc.ts";

/** A client whose offer is changed on its way to the server. */
async function offering(edit: (sdp: string) => string) {
  const platform = await clientPlatform();
  return {
    ...platform,
    createPeer() {
      const peer = platform.createPeer();
      const offer = peer.createOffer().then(({ type, sdp }) => ({ type, sdp: edit(sdp) }));
      return Object.assign(peer, { createOffer: () => offer, setLocalDescription: async () => {} });
    },
  };
}

test("a broken offer leaves a player on the WebSocket, and the server sends nothing to an address that it names", async () => {
  const bystander = createSocket("udp4").bind(0, "192.168.77.1");
  await once(bystander, "listening");
  onTestFinished(() => void bystander.close());
  const arrived = [];
  bystander.on("message", (datagram) => arrived.push(datagram));
  const candidate = `a=candidate:1 1 UDP 2122317823 192.168.77.1 ${bystander.address().port} typ host\r\n`;

  const server = await serveGame(writeFolder({ "game.lua": "" }));
  const edits = [
    () => "",
    () => "v=0\r\nm=",
    (sdp) => sdp.replaceAll(/(mid:|BUNDLE )0/g, "$1unspec"),
    (sdp) => sdp + candidate,
  ];
  const bots = [];
  for (const edit of edits) bots.push(server.enter("A", { platform: await offering(edit) }));
  await expect.poll(() => Math.min(...bots.map(({ tick }) => tick))).toBeGreaterThan(120);
  await expect.poll(() => bots[3].link.transport).toBe("direct");
  expect([bots[0].link.transport, bots[1].link.transport, arrived]).toEqual(["relay", "relay", []]);
});
