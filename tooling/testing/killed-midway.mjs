// For `node --import`: kills the process halfway through its nth change to the disk, as KILL_AT counts from 1.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

let left = Number(process.env.KILL_AT);
for (const name of ["writeFileSync", "renameSync"]) {
  const original = fs[name];
  fs[name] = (path, data, ...rest) => {
    if (--left > 0) return original(path, data, ...rest);
    if (name === "writeFileSync") original(path, data.slice(0, data.length >> 1));
    process.kill(process.pid, "SIGKILL");
  };
}
syncBuiltinESMExports();
