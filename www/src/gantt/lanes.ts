// Deals a run's tasks and transfers out to lanes. A run says how many cores a task had, not which.
import type { RunView } from "#engine";

export type TransferRows = Omit<RunView["transfers"], "file">;

export interface Bar {
  start: number;
  finish: number;
  /** The task that ran or that wrote the files. -1 for inputs, and for mixed transfers. */
  task: number;
  /** Places in the run's `tasks`, or in its `transfers`: a bar of transfers may stand for many. */
  entry: number;
  more?: number[];
  /** Whether those differ in their times or their routes. */
  isMixed?: boolean;
}

export function entriesOf(bar: Bar) {
  return [bar.entry, ...(bar.more ?? [])];
}

export interface Lane {
  /** In order of time, and never overlapping. */
  bars: Bar[];
  /** What takes no time, and so may fall within another's bar. */
  instants: Bar[];
}

/** Wider tasks make a lane stand for several cores. */
const MOST_LANES_A_TASK = 32;
/** Past these, cores that were never used get no lane. */
const MOST_IDLE_LANES = 16;
const MOST_TRANSFER_LANES = 6;

const emptyLane = (): Lane => ({ bars: [], instants: [] });

/** By node, the entries there in order of `times`. */
export function byNode(nodeCount: number, nodes: Uint32Array, times: Float64Array) {
  const lists = Array.from({ length: nodeCount }, (): number[] => []);
  nodes.forEach((node, entry) => lists[node]?.push(entry));
  return lists.map((entries) => entries.sort((a, b) => times[a] - times[b]));
}

/** Gives each of one node's tasks, in order of start, the first lanes that are free. */
export function coreLanes({ task, cores, start, finish }: RunView["tasks"], entries: number[], nodeCores: number) {
  const widest = entries.reduce((most, entry) => Math.max(most, cores[entry]), 1);
  const coresPerLane = Math.ceil(widest / MOST_LANES_A_TASK);
  const lanes = Array.from({ length: Math.min(Math.ceil(nodeCores / coresPerLane), MOST_IDLE_LANES) }, emptyLane);
  const isBusy = new Uint8Array(nodeCores + 1);
  const freeAt = new Float64Array(nodeCores + 1);
  // No lane before `firstFree` is free until `nextRelease`, which spares a node of many cores most searches.
  let [firstFree, nextRelease] = [0, Infinity];
  for (const entry of entries) {
    const bar = { start: start[entry], finish: finish[entry], task: task[entry], entry };
    if (bar.start >= nextRelease) {
      [firstFree, nextRelease] = [0, Infinity];
      for (let lane = 0; lane < lanes.length; lane++) {
        if (freeAt[lane] <= bar.start) isBusy[lane] = 0;
        else nextRelease = Math.min(nextRelease, freeAt[lane]);
      }
    }
    if (bar.finish === bar.start) {
      (lanes[isBusy.indexOf(0, firstFree)] ?? lanes[0]).instants.push(bar);
      continue;
    }
    for (let wanted = Math.ceil(cores[entry] / coresPerLane); wanted > 0; wanted--) {
      const free = isBusy.indexOf(0, firstFree);
      firstFree = free < 0 ? nodeCores : free;
      (lanes[firstFree] ??= emptyLane()).bars.push(bar);
      [isBusy[firstFree], freeAt[firstFree]] = [1, bar.finish];
    }
    nextRelease = Math.min(nextRelease, bar.finish);
  }
  return { lanes, coresPerLane };
}

/**
 * Stacks the transfers to one node, of which the first `arrived` rows arrived. Files that make the same journey at
 * the same times share a bar. So do all that overflow the last lane, and that bar is marked as mixed.
 */
export function transferLanes(
  { producer, consumer, from, start, finish }: TransferRows,
  entries: number[],
  arrived: number,
) {
  const lanes = [emptyLane()];
  const join = (bar: Bar, entry: number) => {
    (bar.more ??= []).push(entry);
    bar.finish = Math.max(bar.finish, finish[entry]);
  };
  const isFellow = (last: Bar, entry: number) =>
    last.start === start[entry] &&
    last.finish === finish[entry] &&
    !last.isMixed &&
    last.task === producer[entry] &&
    consumer[last.entry] === consumer[entry] &&
    from[last.entry] === from[entry] &&
    last.entry < arrived === entry < arrived;
  // By lane, its last bar.
  const lasts: Bar[] = [];
  for (const entry of entries) {
    const fellow = lasts.find((last) => isFellow(last, entry));
    const free = lasts.findIndex((last) => last.finish <= start[entry]);
    const lane = free < 0 ? lasts.length : free;
    if (fellow) join(fellow, entry);
    else if (lane < MOST_TRANSFER_LANES) {
      lasts[lane] = { start: start[entry], finish: finish[entry], task: producer[entry], entry };
      (lanes[lane] ??= emptyLane()).bars.push(lasts[lane]);
    } else {
      const overflow = lasts[lane - 1];
      [overflow.isMixed, overflow.task] = [true, -1];
      join(overflow, entry);
    }
  }
  return lanes;
}

/** The first place from `low` on whose item passes `isPast`, which fails for a while and then always passes. */
export function firstWhere<Item>(items: ArrayLike<Item>, isPast: (item: Item) => boolean, low = 0) {
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
