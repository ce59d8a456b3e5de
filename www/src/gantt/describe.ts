// What a bar stands for, in words, for its tooltip and for screen readers.
import { bandwidth, bytes, count, duration, number } from "../format";
import { entriesOf, type Bar } from "./lanes";
import type { Spot } from "./layout";
import { phaseFacts } from "./phases";
import { fateOf, fileOf, tasksOf, type Track } from "./track";

export interface Description {
  title: string;
  facts: [name: string, value: string][];
}

const MOST_LISTED = 8;

export function describe(spot: Spot): Description {
  const [{ track, band }, { bar }] = [spot.row, spot];
  if (bar.isMixed) return ofMixedTransfers(track, bar);
  const { title, facts } = band.kind === "tasks" ? ofTask(track, bar) : ofTransfers(track, bar);
  const part = track.parts?.[bar.task];
  const all: Description["facts"] = [
    ...facts,
    ["Subgraph", part === undefined ? "" : String(part + 1)],
    ["Time", `${duration(bar.start)} to ${duration(bar.finish)}`],
    ["Takes", duration(bar.finish - bar.start)],
    ...(band.kind === "tasks" ? phaseFacts(track, bar) : []),
    ["Disturbance", disturbanceOf(spot)],
    ["Run", track.role === "shown" ? "" : track.name + (track.role === "pinned" ? ", pinned" : "")],
  ];
  return { title, facts: all.filter(([, value]) => value !== "") };
}

function disturbanceOf({ row: { track, band }, bar }: Spot) {
  const fate = fateOf(track, band, bar);
  if (fate !== "lost") return fate ? "Run again, as an earlier attempt was lost" : "";
  if (band.kind === "transfers") return "Given up before it arrived";
  const isComplete = track.run.disturbances?.is_complete[bar.entry - track.run.tasks.task.length];
  return isComplete ? "Lost: it finished, and its files went down with the node" : "Lost: the node went down under it";
}

function ofTask({ run, tasks, workflow, nodeIds }: Track, { task, entry }: Bar): Description {
  return {
    title: workflow.ids[task] + (entry >= workflow.ids.length && entry < run.tasks.task.length ? " (replica)" : ""),
    facts: [
      ["Category", workflow.category_names[workflow.categories[task]]],
      ["Node", `${nodeIds[tasks.node[entry]]}, ${count(tasks.cores[entry], "core")}`],
    ],
  };
}

function ofTransfers(track: Track, bar: Bar): Description {
  const [{ transfers }, { ids }] = [track, track.workflow];
  const entries = entriesOf(bar);
  const size = entries.reduce((sum, entry) => sum + transfers.bytes[entry], 0);
  const hasArrived = entries.every((entry) => entry < track.run.transfers.to.length);
  const distinct = (places: ArrayLike<number>) =>
    [...new Set(entries.map((entry) => places[entry]))].filter((at) => at >= 0);
  const named = (places: number[], names: string[], noun: string) =>
    places.length > 2 ? count(places.length, noun) : places.map((place) => names[place]).join(", ");
  return {
    title: bar.more ? count(entries.length, "file") : fileOf(track, bar.entry),
    facts: [
      [
        "Route",
        `${named(distinct(transfers.from), track.nodeIds, "node")} to ${track.nodeIds[transfers.to[bar.entry]]}`,
      ],
      ["Size", bytes(size)],
      ["Mean rate", bar.finish > bar.start && hasArrived ? bandwidth(size / (bar.finish - bar.start)) : ""],
      ["Written by", named(tasksOf(track, bar), ids, "task")],
      ["For", named(distinct(transfers.consumer), ids, "task")],
    ],
  };
}

/** They have no times or rate in common, so each is listed with its own. */
function ofMixedTransfers(track: Track, bar: Bar): Description {
  const { transfers, nodeIds, run } = track;
  const entries = entriesOf(bar);
  const facts: Description["facts"] = entries.slice(0, MOST_LISTED).map((entry) => {
    const times = `${duration(transfers.start[entry])} to ${duration(transfers.finish[entry])}`;
    const fate = entry < run.transfers.to.length ? "" : ", given up";
    return [
      fileOf(track, entry),
      `${bytes(transfers.bytes[entry])} from ${nodeIds[transfers.from[entry]]}, ${times}${fate}`,
    ];
  });
  if (entries.length > MOST_LISTED)
    facts.push([`${number(entries.length - MOST_LISTED)} more`, "Select a task to see its own"]);
  return { title: `${count(entries.length, "separate transfer")} to ${nodeIds[transfers.to[bar.entry]]}`, facts };
}
