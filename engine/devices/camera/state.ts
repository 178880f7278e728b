// What the cameras remember, described for snapshots.
import * as saved from "../../lua/schema.ts";
import type { Cameras } from "./cameras.ts";
import type { ChaseCamera } from "./chase-camera.ts";
import type { FollowCamera } from "./follow-camera.ts";
import type { Follower } from "./follower.ts";
import { Rect } from "./rect.ts";
import { MAX_PANES, type Rig } from "./rig.ts";
import type { Shake } from "./shake.ts";
import { TICKETS } from "./tickets.ts";
import type { Lens } from "./view.ts";

const { number, cache } = saved;
export const VECTOR = saved.numbers(Float64Array);
export const RECT = saved.fields<Rect>(
  { x: number, y: number, width: number, height: number },
  { make: () => new Rect() },
);
const SHAKE = saved.fields<Shake>({ size: number, since: number });
const LENS = saved.fields<Lens>({ degrees: number, widening: number, fullSpeed: number, span: number });
const FOLLOWER = saved.fields<Follower>({
  rate: saved.fixed,
  position: VECTOR,
  target: VECTOR,
  time: number,
  cuts: number,
  jumped: saved.flag,
  goal: cache,
});
const FLAT = saved.fields<FollowCamera>({
  left: number,
  top: number,
  steadyLeft: number,
  steadyTop: number,
  shake: SHAKE,
  follower: FOLLOWER,
});
const CHASING = saved.fields<ChaseCamera>({
  eye: VECTOR,
  aim: VECTOR,
  speed: number,
  placedAt: number,
  shake: SHAKE,
  easedEye: FOLLOWER,
  easedAim: FOLLOWER,
});

const RIG = saved.fields<Rig>({
  flat: saved.list(FLAT, MAX_PANES),
  chasing: saved.list(CHASING, MAX_PANES),
  lens: LENS,
  bounds: saved.optional(RECT),
  placedAt: cache,
});

export const CAMERAS = saved.fields<Cameras>(
  {
    clock: saved.fixed,
    surface: saved.fixed,
    inMatch: saved.fixed,
    shown: saved.view(RIG),
    ofTicks: RIG,
    tickets: TICKETS,
    rig: cache,
    inFrame: cache,
    isBehindFrames: cache,
    index: saved.integer(0, MAX_PANES - 1),
    count: saved.integer(1, MAX_PANES),
    tickIndex: cache,
    tickCount: cache,
    time: cache,
    pane: cache,
    rect: cache,
    picture: cache,
    view: cache,
    target: cache,
    viewPicture: cache,
    viewTime: cache,
    listener: cache,
    heard: cache,
  },
  { restored: (cameras) => void cameras.picture++ },
);
