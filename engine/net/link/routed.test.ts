import { expect, test } from "vitest";
import { FakePeers } from "../../../tooling/testing/net/fake-peers.ts";
import { routedPair } from "../../../tooling/testing/net/routed-pair.ts";
import { VirtualClock } from "../../../tooling/testing/net/virtual-clock.ts";
import { CONGESTED_BYTES, MAX_FRAME_BYTES, MAX_GUEST_MESSAGE_BYTES } from "../protocol.ts";

async function setUp() {
  const clock = new VirtualClock();
  const peers = new FakePeers(clock);
  const { owner, guest, relay } = await routedPair(clock, peers);
  const heard = { packets: [] as number[], messages: [] as Uint8Array[], events: [] as string[] };
  owner.onPacket = (packet) => heard.packets.push(packet[0]);
  owner.onMessage = (message) => heard.messages.push(message);
  owner.onClose = (ending) => heard.events.push(ending);
  owner.onRelayLost = () => heard.events.push("relay lost");
  let next = 0;
  /** Posts a numbered packet every 20 ms. */
  const postFor = (milliseconds: number) => {
    for (let passed = 0; passed < milliseconds; passed += 20) {
      guest.post(Uint8Array.of(next++));
      clock.advance(20);
    }
  };
  return { clock, peers, owner, guest, relay, heard, postFor };
}

test("packets take the direct route while it answers, the relay while it does not, and then go back", async () => {
  const { peers, guest, heard, postFor } = await setUp();
  expect(guest.transport).toBe("relay");
  postFor(200);
  expect([guest.transport, heard.packets.length]).toEqual(["direct", 10]);
  peers.blackHole = true;
  postFor(260);
  expect([guest.transport, heard.packets.at(-1)]).toEqual(["relay", 22]);
  peers.blackHole = false;
  postFor(100);
  expect([guest.transport, heard.events]).toEqual(["direct", []]);
});

test("a closed direct route leaves the relay to carry everything at once", async () => {
  const { clock, peers, guest, heard, postFor } = await setUp();
  postFor(100);
  peers.closeAll();
  postFor(100);
  clock.advance(20);
  expect([guest.transport, heard.packets, heard.events]).toEqual(["relay", [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], []]);
});

test("without its relay a link goes on directly, messages too, and ends when that closes as well", async () => {
  const { clock, peers, owner, guest, heard, postFor } = await setUp();
  for (const end of [owner, guest]) end.detach("unreachable");
  guest.send(Uint8Array.of(7));
  postFor(40);
  expect(heard).toEqual({ packets: [0, 1], messages: [Uint8Array.of(7)], events: ["relay lost"] });
  peers.closeAll();
  clock.advance(5);
  expect(heard.events).toEqual(["relay lost", "silent"]);
});

test("a congested relay drops packets and keeps messages", async () => {
  const { peers, guest, relay, heard, postFor } = await setUp();
  peers.blackHole = true;
  relay.backlog = CONGESTED_BYTES;
  guest.send(Uint8Array.of(7));
  postFor(100);
  relay.backlog = 0;
  postFor(20);
  expect([heard.packets, heard.messages]).toEqual([[5], [Uint8Array.of(7)]]);
});

test.each([0, 1, MAX_FRAME_BYTES - 1, MAX_FRAME_BYTES, 2 * MAX_FRAME_BYTES - 2, MAX_GUEST_MESSAGE_BYTES])(
  "a message of %i bytes arrives whole",
  async (length) => {
    const { clock, guest, heard } = await setUp();
    const message = Uint8Array.from({ length }, (_, i) => i % 251);
    guest.send(message);
    clock.advance(20);
    expect(heard.messages.map((each) => Buffer.compare(each, message))).toEqual([0]);
  },
);

test("a guest's message past the limit ends the link, and both sides hear why", async () => {
  const { clock, guest, heard } = await setUp();
  guest.onClose = (ending) => heard.events.push(`guest: ${ending}`);
  guest.send(new Uint8Array(MAX_GUEST_MESSAGE_BYTES + 1));
  clock.advance(40);
  expect([heard.messages, heard.events]).toEqual([[], ["invalid", "guest: invalid"]]);
});
