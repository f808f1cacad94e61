import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const TICKS_PER_SECOND = 100;
const SECONDS_WATCHED = 0.5;

/** The ticks that each process has used which this one has started, or its children have. */
function ticksOfDescendants() {
  const rows = execFileSync("ps", ["-e", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const parents = new Map(rows.map((row) => row.trim().split(/\s+/).map(Number)));
  const isDescendant = (pid) => parents.get(pid) === process.pid || (pid > 1 && isDescendant(parents.get(pid)));
  const ticks = new Map();
  for (const pid of [...parents.keys()].filter(isDescendant)) {
    try {
      const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 13);
      ticks.set(pid, Number(user) + Number(system));
    } catch {
      // It has ended.
    }
  }
  return ticks;
}

/** How many cores the server and the browser keep busy. */
export async function busyCores() {
  const before = ticksOfDescendants();
  await sleep(SECONDS_WATCHED * 1000);
  const used = [...ticksOfDescendants()].map(([pid, ticks]) => ticks - (before.get(pid) ?? 0));
  return used.reduce((total, ticks) => total + ticks, 0) / TICKS_PER_SECOND / SECONDS_WATCHED;
}
