// Things that take time: `tiny.run`, `tiny.wait` and `juice.tween`. They are written in Lua, since they call back into
// the game; the helpers check their arguments and keep the books.

import { coroutineParam } from "../../../lua/binding/coroutines.ts";
import { callable, scripted } from "../../../lua/binding/declare.ts";
import { HandleType, method } from "../../../lua/binding/handles.ts";
import { any, callback, checkNumber, number, optional, param, rest, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Callable, Lua, Member } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaTable, LuaThread, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { JOB, type Job, type Scheduler, ticksIn } from "../scheduler.ts";

const RUN = `
local wrap, running = coroutine.wrap, coroutine.running
return function(body, ...)
  local task = create(body)
  if task.done then return task end
  local step = wrap(function(...)
    adopt(task, running())
    body(...)
    task.stop()
  end)
  step(...)
  add(task, step)
  return task
end`;

const WAIT = `
local running, yield = coroutine.running, coroutine.yield
return function(what)
  if sleep(what, (running())) then yield() return end
  while not what.done do yield() end
end`;

const TWEEN = `
local next = next
return function(target, values, seconds, curve)
  local task, ticks = create(target, values, seconds, curve)
  if task.done then return task end
  local from, to, tick = {}, {}, 0
  for key, value in next, values do
    local start = target[key]
    local earlier = claim(target, key, start, value, to)
    if earlier then earlier[key] = nil end
    from[key], to[key] = start, value
  end
  add(task, function()
    tick = tick + 1
    if tick >= ticks then
      task.stop()
      for key, value in next, to do target[key] = value end
      return
    end
    local share = tick / ticks
    if curve then share = curve(share) end
    for key, value in next, to do target[key] = from[key] + (value - from[key]) * share end
  end)
  return task
end`;

export function taskHandles(lua: Lua): HandleType<Job> {
  return new HandleType<Job>(lua, {
    name: "Task",
    state: JOB,
    doc: "A routine or a tween in progress. All of them stop when the script is left.",
    properties: [
      { name: "done", doc: "Whether it has ended or was stopped.", type: "boolean", get: (job) => job.done },
    ],
    methods: [
      method({
        name: "stop",
        doc: "Ends it where it stands.",
        params: [],
        example: "ball = { x = 0 }\nlocal slide = juice.tween(ball, { x = 100 }, 2)\nslide.stop()",
        run(job: Job) {
          job.done = true;
        },
      }),
    ],
  });
}

function adder(handles: HandleType<Job>, scheduler: Scheduler): Callable {
  return callable([handles.param("task"), callback("step")], (job, step) => scheduler.add(job, step));
}

export function routineMembers(context: Context, handles: HandleType<Job>, scheduler: Scheduler): Member[] {
  const routines = context.lua.attachment<Job>("routine", JOB);
  const delay = param(
    "seconds",
    "number|Task",
    (value, lua) => handles.unwrap(value) ?? checkNumber("seconds", value, lua),
  );
  /** Gives whether the wait is for a time, rather than for another task. */
  const sleep = (what: number | Job, running: LuaThread): boolean => {
    const job = routines.get(running);
    if (!job) throw new LuaFault("only a function started by tiny.run can wait");
    if (typeof what === "number") job.wake = context.ticks + ticksIn(what);
    return typeof what === "number";
  };
  return [
    scripted({
      name: "run",
      doc: "Calls a function in which `tiny.wait` works. It runs at once up to its first wait, and goes on after a later `_update`.",
      params: [callback("body"), rest()],
      returns: "Task",
      example: 'tiny.run(function()\n  console.log("ready")\n  tiny.wait(1)\n  console.log("go")\nend)',
      source: RUN,
      helpers: {
        create: callable([callback("body")], () => handles.wrap(scheduler.create())),
        adopt: callable([handles.param("task"), coroutineParam], (job, running) => void routines.set(running, job)),
        add: adder(handles, scheduler),
      },
    }),
    scripted({
      name: "wait",
      doc: "Inside `tiny.run`, waits for some seconds, for one tick if given nothing, or until a task is done.",
      params: [optional(delay)],
      example:
        "door = { y = 0 }\ntiny.run(function()\n  tiny.wait(0.5)\n  tiny.wait(juice.tween(door, { y = 16 }, 1))\nend)",
      source: WAIT,
      helpers: { sleep: callable([optional(delay, 0), coroutineParam], sleep) },
    }),
  ];
}

export function tweenMember({ lua }: Context, handles: HandleType<Job>, scheduler: Scheduler): Member {
  /** For each field that was tweened, the goals of the last tween that took it. */
  const owners = lua.attachment<Map<LuaValue, LuaTable>>("tweened", saved.map(saved.lua(), saved.lua("table")));
  const claim = (target: LuaTable, key: LuaValue, from: LuaValue, to: LuaValue, goals: LuaTable): LuaValue => {
    if (typeof from !== "number" || typeof to !== "number") {
      const [where, value] = typeof from !== "number" ? ["target", from] : ["values", to];
      const name = typeof key === "string" || typeof key === "number" ? key : "?";
      throw new LuaFault(`field '${name}' of ${where} must be a number, but is ${lua.typeOf(value)}`);
    }
    const fields = owners.get(target) ?? new Map<LuaValue, LuaTable>();
    const earlier = fields.get(key);
    owners.set(target, fields.set(key, goals));
    return earlier;
  };
  const params = [table("target"), table("values"), number("seconds"), optional(callback("curve"))] as const;
  return scripted({
    name: "tween",
    doc: "Moves fields of a table to new values over some seconds, along a curve such as `juice.powOut2`. A field that another tween is moving is taken over.",
    params,
    returns: "Task",
    example: "title = { y = -20 }\njuice.tween(title, { y = 40 }, 0.8, juice.bounceOut)",
    source: TWEEN,
    helpers: {
      create: callable(params, (_target, _values, seconds) =>
        lua.pair(handles.wrap(scheduler.create()), ticksIn(seconds)),
      ),
      claim: callable([table("target"), any("key"), any("from"), any("to"), table("goals")], claim),
      add: adder(handles, scheduler),
    },
  });
}
