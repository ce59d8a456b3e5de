import type { Platform, RunView, WorkflowView } from "#engine";
import { textAt } from "../engine/texts";
import { byNode, coreLanes, entriesOf, transferLanes, type Bar, type Lane, type TransferRows } from "./lanes";
import { outagesByNode, slowPeriods, type Period } from "./periods";

/** What the chart needs of a run, which a real one has too. */
export type DrawnRun = Pick<RunView, "tasks" | "phases" | "transfers" | "disturbances"> & {
  measures: Pick<RunView["measures"], "makespan">;
};

/** A run with all that it takes to draw it, so that it outlives edits to the scenario. */
export interface Track {
  role: "shown" | "pinned" | "rival" | "recorded" | "planned";
  /** Its scheduler, and how that reschedules. */
  name: string;
  run: DrawnRun;
  /** By task, the place of its node. */
  nodeOf: Uint32Array;
  /** The run's own rows, then those that were lost. */
  tasks: RunView["tasks"];
  transfers: TransferRows;
  /** The tasks that had an attempt before their last. */
  repeated: ReadonlySet<number>;
  workflow: WorkflowView;
  nodeIds: string[];
  /** By task, its subgraph. */
  parts: ArrayLike<number> | undefined;
  bands: Band[];
}

/** A node's cores, or the transfers to it. */
export interface Band {
  kind: "tasks" | "transfers";
  node: number;
  label: string;
  lanes: Lane[];
  periods: Period[];
}

type Columns = Record<string, ArrayLike<unknown> & Iterable<unknown>>;

/** One table's rows, then another's, in the columns of numbers. */
function joined<Table extends object>(first: Table, second: Table | undefined) {
  if (!second) return first;
  const numbers = Object.entries(first as Columns).filter(([, column]) => ArrayBuffer.isView(column));
  const columns = numbers.map(([name, column]) => {
    const kind = column.constructor as ArrayConstructor;
    return [name, kind.from([...column, ...(second as Columns)[name]])];
  });
  return Object.fromEntries(columns) as Table;
}

/** The part of a track that follows from the run and its platform. */
export function drawnRun<Run extends DrawnRun>(run: Run, { nodes, events = [] }: Platform) {
  const tasks = joined(run.tasks, run.disturbances?.attempts);
  const transfers = joined<TransferRows>(run.transfers, run.disturbances?.dropped);
  const outages = outagesByNode(nodes.length, run.disturbances?.outages);
  const [slowNodes, slowLinks] = [slowPeriods(events, "speed_factor"), slowPeriods(events, "bandwidth_factor")];
  const working = byNode(nodes.length, tasks.node, tasks.start).map((entries, node): Band => {
    const { id, cores = 1 } = nodes[node];
    const { lanes, coresPerLane } = coreLanes(tasks, entries, cores);
    const label = id + (coresPerLane > 1 ? ` (${coresPerLane} cores a row)` : "");
    return { kind: "tasks", node, label, lanes, periods: [...slowNodes(id), ...outages[node]] };
  });
  const receiving = byNode(nodes.length, transfers.to, transfers.start).flatMap((entries, node): Band[] => {
    if (entries.length === 0) return [];
    const [{ id }, lanes] = [nodes[node], transferLanes(transfers, entries, run.transfers.to.length)];
    return [{ kind: "transfers", node, label: `to ${id}`, lanes, periods: slowLinks(id) }];
  });
  const [repeated, nodeIds] = [new Set(run.disturbances?.attempts.task), nodes.map(({ id }) => id)];
  return { run, nodeOf: run.tasks.node, tasks, transfers, repeated, nodeIds, bands: [...working, ...receiving] };
}

export function fileOf({ run: { transfers, disturbances } }: Track, entry: number) {
  const lost = entry - transfers.to.length;
  return disturbances && lost >= 0 ? textAt(disturbances.dropped.file, lost) : textAt(transfers.file, entry);
}

/** The task of a bar, or the tasks that wrote its files. */
export function tasksOf({ transfers }: Track, bar: Bar) {
  if (bar.task >= 0) return [bar.task];
  return [...new Set(entriesOf(bar).map((entry) => transfers.producer[entry]))].filter((task) => task >= 0);
}

/** Whether a bar is work or transfers that came to nothing, or a task's last attempt after such work. */
export function fateOf({ run, repeated }: Track, { kind }: Band, bar: Bar) {
  if (kind === "transfers") {
    const isDropped = (entry: number) => entry >= run.transfers.to.length;
    return isDropped(bar.entry) && (bar.more?.every(isDropped) ?? true) ? "lost" : undefined;
  }
  if (bar.entry >= run.tasks.task.length) return "lost";
  return repeated.has(bar.task) ? "rerun" : undefined;
}
