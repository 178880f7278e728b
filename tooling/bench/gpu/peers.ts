// The same scenes as pixi.js's and three.js's manuals would have them: objects made once, and moved in each frame.
import { Container, Sprite, Texture, WebGLRenderer } from "pixi.js";
import * as three from "three";
import type { Timing } from "../measure.ts";
import { EYE, FIELD, type Load, SCREEN, timeFrames } from "./scenes.ts";

async function sprites({ count, size }: Load): Promise<Timing> {
  const renderer = new WebGLRenderer();
  await renderer.init({ ...SCREEN, antialias: false, roundPixels: true });
  const art = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = art.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "red";
  context.arc(size / 2, size / 2, size / 2, 0, 2 * Math.PI);
  context.fill();
  const texture = Texture.from(art);
  texture.source.scaleMode = "nearest";
  const stage = new Container();
  const all = Array.from({ length: count }, () => stage.addChild(new Sprite(texture)));
  return timeFrames(renderer.gl, (frame) => {
    for (let i = 0; i < count; i++) {
      all[i].position.set((i * 7 + frame) % (SCREEN.width - size), (i * 13 + frame) % (SCREEN.height - size));
    }
    renderer.render(stage);
  });
}

function balls({ count, size }: Load): Timing {
  const renderer = new three.WebGLRenderer();
  renderer.setSize(SCREEN.width, SCREEN.height);
  const camera = new three.PerspectiveCamera(60, SCREEN.width / SCREEN.height);
  camera.position.set(...EYE);
  camera.lookAt(0, 0, 0);
  const across = Math.ceil(Math.sqrt(count));
  const gap = FIELD / across;
  const geometry = new three.SphereGeometry(gap / 2, size, size / 2);
  const material = new three.MeshLambertMaterial({ color: "red", flatShading: true });
  const all = Array.from({ length: count }, (_, i) => {
    const ball = new three.Mesh(geometry, material);
    ball.position.set((i % across) * gap - FIELD / 2, 0, Math.floor(i / across) * gap - FIELD / 2);
    return ball;
  });
  const scene = new three.Scene().add(new three.AmbientLight(), new three.DirectionalLight(), ...all);
  return timeFrames(renderer.getContext() as WebGL2RenderingContext, (frame) => {
    for (let i = 0; i < count; i++) all[i].rotation.y = i + frame * 0.05;
    renderer.render(scene, camera);
  });
}

export async function time(load: Load): Promise<Timing> {
  return load.kind === "sprites" ? sprites(load) : balls(load);
}
