import { describe, expect, test } from "vitest";
import { Stage } from "../../../tooling/testing/stage.ts";
import { ChaseCamera } from "./chase-camera.ts";
import { FollowCamera } from "./follow-camera.ts";
import { Rect } from "./rect.ts";
import { Shake } from "./shake.ts";

const PANE = { width: 320, height: 180 };

describe("the chase camera", () => {
  /** Where a fast, weaving boat and a buoy beside it are on screen, 12 times a second. */
  function film(rate: number) {
    const { cameras, clock } = new Stage(PANE.width, PANE.height, ["#000000"]);
    const places: number[] = [];
    for (let frame = 0; frame <= 4 * rate; frame++) {
      const time = frame / rate;
      const [x, z, yaw] = [8 * Math.sin(2 * time), 25 * time, 0.6 * Math.cos(2 * time)];
      clock.renderTime = time;
      cameras.moveCamera().chase(time, x - 8 * Math.sin(yaw), 4, z - 8 * Math.cos(yaw), x, 1, z);
      if (frame % (rate / 12) !== 0) continue;
      for (const aside of [0, 5]) {
        expect(cameras.currentView().toScreen(x + aside, 0, z)).toBe(true);
        places.push(cameras.view.point[0], cameras.view.point[1]);
      }
    }
    return places;
  }

  test("takes the same path at 60 and 144 Hz, to within a tenth of a pixel", () => {
    const [slow, fast] = [film(60), film(144)];
    expect(Math.max(...slow) - Math.min(...slow)).toBeGreaterThan(50);
    expect(Math.max(...slow.map((value, at) => Math.abs(value - fast[at])))).toBeLessThan(0.1);
  });

  test("closes a gap by 1 - exp(-9 dt) for the eye and 1 - exp(-12 dt) for the aim", () => {
    const camera = new ChaseCamera();
    camera.chase(0, 0, 0, 0, 0, 0, 0);
    camera.chase(1e-9, 1, 0, 0, 1, 0, 0);
    camera.chase(0.1, 1, 0, 0, 1, 0, 0);
    expect(camera.eye[0]).toBeCloseTo(1 - Math.exp(-0.9), 5);
    expect(camera.aim[0]).toBeCloseTo(1 - Math.exp(-1.2), 5);
  });

  test("cuts on its first frame, after a gap, on request and after NaN, and not otherwise", () => {
    const camera = new ChaseCamera();
    const chase = (time: number, x: number) => {
      camera.chase(time, x, 0, 0, x, 0, 1);
      return camera.eye[0];
    };
    expect(chase(5, 10)).toBe(10);
    expect(chase(5.19, 20)).toBeLessThan(20);
    expect(chase(5.4, 30)).toBe(30);
    camera.cut();
    expect(chase(5.41, 40)).toBe(40);
    expect(chase(5.41, 90)).toBe(40);
    chase(5.42, Number.NaN);
    expect(chase(5.43, 50)).toBe(50);
  });

  test("widens its lens with speed, up to a limit", () => {
    const degreesAt = (speed: number) => {
      const { cameras, clock } = new Stage(100, 100, ["#000000"]);
      for (let frame = 0; frame < 120; frame++) {
        clock.renderTime = frame / 60;
        cameras.moveCamera().chase(frame / 60, 0, 2, (speed * frame) / 60 - 5, 0, 0, (speed * frame) / 60);
      }
      return Math.round((Math.atan(50 / cameras.currentView().focal) * 360) / Math.PI);
    };
    expect([0, 10, 20, 500].map(degreesAt)).toEqual([60, 65, 70, 70]);
  });
});

test("a shake falls off as a cube over 0.2 s, and a smaller one does not cut it short", () => {
  const shake = new Shake();
  shake.start(1, 8);
  shake.start(1.01, 1);
  expect([0.99, 1, 1.1, 1.15, 1.21].map((time) => +shake.reach(time).toFixed(6))).toEqual([8, 8, 1, 0.125, 0]);
  expect(shake.y(1)).toBe(8);
  expect(Math.abs(shake.x(1.21))).toBe(0);
});

describe("the follow camera", () => {
  test.each([60, 144])("at %d Hz the hero holds still on screen and the world never steps back", (rate) => {
    const camera = new FollowCamera();
    const onScreen = new Set<number>();
    let previous = Number.NEGATIVE_INFINITY;
    for (let frame = 0; frame <= 5 * rate; frame++) {
      const x = 500.3 + 47 * Math.min(frame / rate, 3);
      camera.follow(frame / rate, x, 0, PANE);
      expect(camera.left).toBeGreaterThanOrEqual(previous);
      previous = camera.left;
      if (frame > rate && frame < 3 * rate) onScreen.add(Math.floor(x) - camera.left);
    }
    expect([...onScreen]).toEqual([160 + Math.round(47 / 9)]);
    expect(camera.left).toBe(641 - 160);
  });

  test("comes to rest on the target after a turn, from either side", () => {
    const camera = new FollowCamera();
    for (let frame = 0; frame < 900; frame++) {
      const x = 40 * Math.sin(Math.min(frame % 300, 200) / 17 + Math.floor(frame / 300));
      camera.follow(frame / 60, x, -x, PANE);
      if (frame % 300 === 299) expect([camera.left, camera.top]).toEqual([Math.floor(x) - 160, Math.floor(-x) - 90]);
    }
  });

  test("keeps inside the level, and centres a level that is smaller than the pane", () => {
    const camera = new FollowCamera();
    const level = new Rect().set(16, 0, 1000, 100);
    camera.follow(0, -50, 70, PANE, level);
    expect([camera.left, camera.top]).toEqual([16, -40]);
    for (let frame = 1; frame < 200; frame++) {
      camera.follow(frame / 60, 5000, 70, PANE, level);
      expect(camera.left).toBeLessThanOrEqual(696);
    }
    expect(camera.left).toBe(696);
  });
});

test.each([
  [33, 21],
  [21, 33],
])("panes tile a %d x %d screen exactly", (width, height) => {
  const { cameras } = new Stage(width, height, ["#000000"]);
  for (const count of [1, 2, 4]) {
    const covered = new Uint8Array(width * height);
    for (let index = 0; index < count; index++) {
      const pane = cameras.select(index, count);
      for (let at = 0; at < pane.width * pane.height; at++) {
        covered[(pane.y + Math.floor(at / pane.width)) * width + pane.x + (at % pane.width)]++;
      }
    }
    expect(new Set(covered)).toEqual(new Set([1]));
  }
  expect(cameras.select(0, 2)).toMatchObject(width > height ? { width: 16, height } : { width, height: 16 });
});
