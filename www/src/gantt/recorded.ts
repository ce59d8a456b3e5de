// A real run, and the plan that it followed, as tracks.
import { computed } from "@preact/signals";
import type { Timeline } from "#engine";
import { recorded } from "../store/calibration";
import { perScenario } from "../store/perScenario";
import { partition, workflow } from "../store/scenario";
import { drawnRun, type Track } from "./track";

const [none, noTasks, noTimes] = [new Uint32Array(), new Int32Array(), new Float64Array()];
const NO_TRANSFERS = {
  ...{ file: { utf8: new Uint8Array(), ends: none }, producer: noTasks, consumer: noTasks, from: none, to: none },
  ...{ bytes: noTimes, start: noTimes, finish: noTimes },
};

export const showsRecorded = perScenario(true);

function drawn({ nodes, tasks, phases }: Timeline, makespan: number) {
  const run = { tasks, phases, transfers: NO_TRANSFERS, disturbances: undefined, measures: { makespan } };
  const nodeOf = new Uint32Array(workflow.peek().ids.length);
  tasks.task.forEach((task, entry) => (nodeOf[task] = tasks.node[entry]));
  return { ...drawnRun(run, { nodes: nodes.map(([id, cores]) => ({ id, cores })) }), nodeOf };
}

const timelines = computed(() => {
  const { real, planned, planner, makespan } = recorded.value ?? {};
  return [
    real ? { ...drawn(real, makespan ?? real.end), role: "recorded" as const, name: "Recorded" } : [],
    planned ? { ...drawn(planned, planned.end), role: "planned" as const, name: `Planned by ${planner}` } : [],
  ].flat();
});

export const recordedTracks = computed((): Track[] =>
  showsRecorded.value
    ? timelines.value.map((track) => ({ ...track, workflow: workflow.value, parts: partition.value?.part_of }))
    : [],
);
