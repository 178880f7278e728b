import { expect, test } from "vitest";
import { makePiece } from "../../engine/devices/sound/compile.ts";
import { playCommand } from "../../tooling/testing/sound.ts";
import { CommandQueue, MAX_WAITING } from "./command-queue.ts";
import { SynthReceiver } from "./synth/receiver.ts";
import { SynthSender } from "./synth/sender.ts";

const pieceOf = (seconds) => ({ ...makePiece([], "sum"), length: seconds * 44_100 });
const play = (id, changes) => playCommand(pieceOf(2), { id, ...changes });
const stop = (id) => ({ kind: "stop", id, fade: 0 });
const taken = (queue, now) =>
  queue.take(now).map(({ command }) => `${command.kind} ${command.id ?? command.note ?? ""}`);

function queueOf(...commands) {
  const queue = new CommandQueue();
  for (const command of commands) queue.add(command, 0);
  return queue;
}

test("one-shots expire after 100 ms; stops, loops and music never do", () => {
  const waiting = () => {
    const queue = queueOf(play(1));
    queue.take(0);
    for (const command of [stop(1), play(2), play(3, { loop: true }), play(4, { music: true })]) queue.add(command, 0);
    return queue;
  };
  expect(taken(waiting(), 100)).toEqual(["stop 1", "play 2", "play 3", "play 4"]);
  expect(taken(waiting(), 101)).toEqual(["stop 1", "play 3", "play 4"]);
  const muted = waiting();
  muted.voidOneShots();
  expect(taken(muted, 0)).toEqual(["stop 1", "play 3", "play 4"]);
});

test("late music skips to where the game is, unless it is over", () => {
  const queue = queueOf(
    play(1, { music: true, fade: 4 }),
    play(2, { music: true, pitch: 2 }),
    play(3, { loop: true, pitch: 2 }),
  );
  for (let tick = 0; tick < 60; tick++) queue.beginTick();
  expect(queue.take(1000).map(({ command }) => command)).toMatchObject([
    { id: 1, offset: 44_100, fade: 3 },
    { id: 3, offset: 88_200 },
  ]);
});

test("a loop that is stopped while it waits is never heard, and the latest change wins", () => {
  const adjust = (pan) => ({ kind: "adjust", id: 2, pitch: 1, pan });
  const queue = queueOf(play(1, { loop: true }), play(2, { loop: true }), adjust(1), stop(1), adjust(-1));
  expect(queue.take(0).map(({ command }) => command)).toMatchObject([{ kind: "play", id: 2 }, adjust(-1)]);
});

test("a held note waits, unless it has been let go", () => {
  const queue = queueOf({ kind: "hold", note: "C4" }, { kind: "hold", note: "D4" }, { kind: "release", note: "D4" });
  expect(taken(queue, 5000)).toEqual(["hold C4", "release D4"]);
});

test.each([0, 1])("it stays bounded through a long wait, at %i ms a sound", (pace) => {
  const queue = queueOf(play(1, { loop: true }));
  let longest = 0;
  for (let id = 2; id < 5000; id++) {
    queue.add(play(id, { loop: id % 3 === 0 }), id * pace);
    queue.add({ kind: "volume", id, volume: 0.5, fade: 0 }, id * pace);
    if (id % 3 === 0) queue.add(stop(id), id * pace);
    longest = Math.max(longest, queue.size);
  }
  expect(longest).toBeLessThan(MAX_WAITING + 5);
  expect(taken(queue, 1e6)).toEqual(["play 1"]);
});

test("the sender waits for a synth that has stopped answering", () => {
  const posted = [];
  const sender = new SynthSender((message) => posted.push(message));
  while (sender.ready) sender.send([{ command: stop(1), expires: 0 }]);
  expect(posted).toHaveLength(32);
  expect(posted.filter(({ receipt }) => receipt)).toHaveLength(2);
  sender.confirm();
  expect(sender.ready).toBe(true);
});

test("a piece crosses once while it is in use, and the synth drops what expired on the way", () => {
  const heard = [];
  const receiver = Object.assign(new SynthReceiver(1), { apply: ({ piece }) => heard.push(piece.length) });
  let copies = 0;
  const sender = new SynthSender((message) => {
    copies += message.deliveries.filter(({ command }) => command.piece).length;
    receiver.receive(structuredClone(message), 50);
  });
  const favourite = pieceOf(1000);
  sender.send([{ command: playCommand(favourite), expires: 49 }]);
  const pieces = Array.from({ length: 200 }, (_, i) => [pieceOf(i), favourite]).flat();
  for (const piece of [...pieces, pieces[0]]) sender.send([{ command: playCommand(piece), expires: 50 }]);
  expect(heard).toEqual([...pieces, pieces[0]].map(({ length }) => length));
  expect(copies).toBe(202);
});
