// Other machines for a test in in-namespace.sh: each is a network namespace on one bridge, and goes when the test ends.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { stop } from "../browsers/desktop.ts";
import { retry } from "../browsers/retry.ts";
import { writeFolder } from "../cli.ts";

export interface Host {
  address: string;
  /** For `Launch`. */
  under: string[];
  run(...command: string[]): string;
}

/** Milliseconds each way. */
export interface Delay {
  mean: number;
  jitter: number;
}

function run(...[program, ...words]: string[]): string {
  return execFileSync(program, words, { encoding: "utf8" });
}

/** It runs until the test ends. Its input is left open, since these programs take the end of that as their own. */
export function background(...[program, ...words]: string[]): ChildProcess {
  const child = spawn(program, words, { stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => stop(child));
  return child;
}

/** As a veth pair, but through a program that holds each frame back: not every kernel has netem. */
async function slowCable(near: string, far: string, { mean, jitter }: Delay): Promise<void> {
  const socket = join(writeFolder({}), "switch");
  background("vde_switch", "--hub", "--tap", near, "--sock", socket);
  await retry("the switch", () => existsSync(join(socket, "ctl")));
  background("wirefilter", "--vde-plug", `${socket}:tap://${far}`, "--delay", `${mean}+${jitter}`);
  await retry("the cable", () => [near, far].every((name) => run("ip", "link").includes(` ${name}:`)));
}

/** Makes a /24 network in which this machine has `address`, and gives a function that adds another to it. */
export function createLan(address: string): (address: string, delay?: Delay) => Promise<Host> {
  if (!process.env.MOTE_IN_NAMESPACE) throw new Error("This changes the network, so it runs only in in-namespace.sh.");
  run("ip", "link", "add", "hosts", "up", "type", "bridge");
  run("ip", "address", "add", `${address}/24`, "dev", "hosts");
  onTestFinished(() => void run("ip", "link", "delete", "hosts"));

  return async (own, delay) => {
    const holder = background("unshare", "--net", "sh", "-c", "echo ready; exec cat");
    await once(holder.stdout as Readable, "data");
    const under = ["nsenter", "--net", "--target", `${holder.pid}`];
    const [near, far] = [`near${holder.pid}`, `far${holder.pid}`];
    if (delay) await slowCable(near, far, delay);
    else run("ip", "link", "add", near, "type", "veth", "peer", "name", far);
    run("ip", "link", "set", near, "up", "master", "hosts");
    run("ip", "link", "set", far, "netns", `${holder.pid}`);
    run(...under, "ip", "address", "add", `${own}/24`, "dev", far);
    for (const name of ["lo", far]) run(...under, "ip", "link", "set", name, "up");
    return { address: own, under, run: (...command) => run(...under, ...command) };
  };
}
