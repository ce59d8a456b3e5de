// The engine that holds the scenario. Every answer brings what changed, which is in the store before the call returns.
import { batch, computed, signal } from "@preact/signals";
import type { Change } from "#engine";
import { remoteEngine } from "./connection";
import { WorkerSupervisor, type Listener } from "./supervisor";

/** How long an edit waits for its partition and schedule, so that a small scenario changes in one piece. */
const HOLD_MS = 80;

interface Store extends Omit<Listener, "onUpdate"> {
  applyChange: (change: Change) => void;
  report: (failure: unknown) => void;
}

const unanswered = signal(0);
const held = new Map<Change["slot"], Change>();
/** Counts the updates that changed something. */
let updates = 0;
let holders = 0;
let isBehind = false;
let awaitsSchedule = false;
/** The stage of `catchUp` that is under way. */
let advancing: Promise<unknown> | undefined;
let catchingUp: Promise<void> | undefined;
let store: Store;
let supervisor: WorkerSupervisor;

/** Starts the worker. It comes before any call. */
export function connectEngine(to: Store) {
  store = to;
  supervisor = new WorkerSupervisor({
    ...to,
    onUpdate(update) {
      for (const change of update.changes) held.set(change.slot, change);
      if (update.changes.length > 0) updates++;
      isBehind = update.is_behind;
      awaitsSchedule = update.awaits_schedule;
    },
  });
}

export const cancelCall = () => supervisor.cancel();

export const isBusy = computed(() => unanswered.value > 0);

/** Counts `work` as something that the page is waiting for. */
export async function busyWith<T>(work: Promise<T>) {
  unanswered.value = unanswered.peek() + 1;
  try {
    return await work;
  } finally {
    unanswered.value = unanswered.peek() - 1;
  }
}

function release() {
  const changes = [...held.values()];
  held.clear();
  batch(() => changes.forEach(store.applyChange));
}

async function catchUp() {
  let failures = 0;
  // After a failure the change is taken back, and the scenario before it is worked out.
  while (isBehind && failures < 3) {
    advancing = supervisor.call("advance", []).catch((failure: unknown) => {
      failures++;
      store.report(failure);
    });
    await advancing;
    if (holders === 0) release();
  }
  catchingUp = undefined;
}

/** For long calls that should not come between a user and the schedule. */
export async function untilScheduled() {
  for (let awaited; awaitsSchedule && advancing !== awaited;) {
    awaited = advancing;
    await awaited;
  }
}

/** Shows what the last call changed. */
async function follow() {
  if (isBehind) {
    catchingUp ??= busyWith(catchUp());
    holders++;
    await Promise.race([catchingUp, new Promise((resolve) => setTimeout(resolve, HOLD_MS))]);
    holders--;
  }
  release();
}

async function call(method: string, args: unknown[]) {
  const before = updates;
  try {
    return await supervisor.call(method, args);
  } finally {
    // An answer is of the latest scenario, so changes that other calls hold back are shown before it too.
    if (updates !== before || held.size > 0) await follow();
  }
}

export const engine = remoteEngine((method, args) => busyWith(call(method, args)));
