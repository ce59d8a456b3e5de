import type { ComponentChildren } from "preact";
import type { Wait, WaitCause } from "#engine";
import { textAt } from "../engine/texts";
import { shortNames } from "../figure/names";
import { bytes, count, duration } from "../format";
import { selection } from "../store/selection";
import { explained, isExplanationStale, type Explanation } from "../store/waits";
import "./waits.css";

const MOST_HOLDERS = 3;

/** Why the selected task started when it did: each thing that held it, in order of time. */
export function Waits() {
  const account = explained.value;
  if (!account) return null;
  const { run, attempt, ready, start, waits } = account;
  const lead = attempt < run.tasks.task.length ? "Ready" : "This lost attempt was ready";
  const then = start === ready ? "and started at once" : `then waited ${duration(start - ready)}`;
  return (
    <section class="waits" aria-label="Why it started when it did" aria-busy={isExplanationStale.value}>
      <p>{`${lead} at ${duration(ready)}, ${then}`}</p>
      {waits.length > 0 && (
        <dl>
          {waits.map((wait) => (
            <div key={wait.until}>
              <dt>{`Until ${duration(wait.until)}`}</dt> <dd>{reason(account, wait)}</dd>
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}

/** The table and row of one of a run's own rows, or of one of the lost rows that are numbered after them. */
function rowOf<Table extends { start: Float64Array }>(own: Table, lost: Table | undefined, place: number) {
  const size = own.start.length;
  return place < size || !lost ? { table: own, row: place } : { table: lost, row: place - size };
}

function TaskLink({ account: { run, ids }, attempt }: { account: Explanation; attempt: number }) {
  const { table, row } = rowOf(run.tasks, run.disturbances?.attempts, attempt);
  const task = table.task[row];
  const select = () => (selection.value = { kind: "tasks", ids: [ids[task]] });
  return (
    <button type="button" class="link" title={ids[task]} onClick={select}>
      {shortNames(ids)[task]}
    </button>
  );
}

function reason(account: Explanation, { cause, attempts, transfer, node: place }: Wait) {
  const { run, nodes } = account;
  const node = nodes[place].id;
  const [task, ...others] = attempts
    .slice(0, MOST_HOLDERS)
    .map((attempt) => <TaskLink key={attempt} account={account} attempt={attempt} />);
  const rest = attempts.length > MOST_HOLDERS && ` and ${count(attempts.length - MOST_HOLDERS, "other")}`;
  const holders = [task, ...others.flatMap((other) => [", ", other]), rest];
  const sent = transfer === undefined ? undefined : rowOf(run.transfers, run.disturbances?.dropped, transfer);
  const file = sent && `${textAt(sent.table.file, sent.row)} (${bytes(sent.table.bytes[sent.row])})`;
  const reasons: Record<WaitCause, ComponentChildren> = {
    release: "It was not yet released",
    arrival: "It had yet to arrive",
    parent: ["Its parent ", task, " had yet to finish"],
    latency: ["Word that ", task, " had finished was on its way"],
    file: `The file ${file} was on its way from ${sent && nodes[sent.table.from[sent.row]].id}`,
    retry: "An earlier attempt came to nothing",
    resend: `A transfer of ${file} came to nothing`,
    down: `${node} was down`,
    replanning: `It waited for the new plan that put it on ${node} in this turn`,
    placement: `The scheduler had yet to put it on ${node}`,
    submission: "The engine had yet to submit it",
    queue: "It was in the engine's queue",
    order: [`${node} keeps to the plan's order, and `, task, " had yet to start"],
    cores: [`The cores of ${node} were held by `, ...holders],
    memory: [`The memory of ${node} was held by `, ...holders],
    storage: [
      `${node} had too little storage free`,
      task ? [" before ", task, " finished"] : file && ` before ${file} had gone`,
    ],
  };
  return reasons[cause];
}
