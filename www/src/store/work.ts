// Saves the scenario on screen as it changes, and before another takes its place.
import { effect, signal } from "@preact/signals";
import type { WorkSnapshot } from "#engine";
import { busyWith, engine, untilScheduled } from "../engine/client";
import { count } from "../format";
import { putInBin, type BinKind } from "./bin";
import { newId } from "./database";
import { embedded } from "./embed";
import { notify, report } from "./notices";
import { opened, revision } from "./scenario";
import { readBookmark, setBookmark } from "./bookmark";
import { takeTurns } from "./turns";
import * as library from "./savedWorks";

/** Saving a large scenario holds the engine up, so it rests for a second for each this many characters. */
const CHARACTERS_FOR_A_SECOND = 1_000_000;
const LONGEST_REST_SECONDS = 5;
/** A new tab offers larger work, and does not make its user wait for it. */
const MOST_TASKS_TO_RESUME = 20_000;

/** How the scenario on screen stands to the library. */
interface Tie {
  opened: number;
  /** Absent for an example, until it is changed. */
  id?: string;
  /** Its fingerprint when it was last opened or stored. */
  seen?: string;
  stored?: library.Work["stored"];
}

let tie: Tie = { opened: 0 };
let savedRevision = 0;
let restSeconds = 0;

/** The entry of the scenario on screen, if it has one. */
export const currentId = signal<string | undefined>(undefined);

const queue = takeTurns();
/** Saving and opening take turns. */
const inTurn = <T>(work: () => Promise<T>) => busyWith(queue(work));

function tieTo(next: Tie) {
  tie = next;
  currentId.value = next.id;
  if (next.id) setBookmark({ id: next.id });
}

/** The same file or link, opened twice, is one entry. */
async function newTie({ opened, fingerprint }: WorkSnapshot): Promise<Tie> {
  const twin = (await library.entries()).find((entry) => entry.fingerprint === fingerprint);
  return { opened, id: twin?.id ?? newId(), seen: fingerprint, stored: twin?.fingerprint };
}

async function store(snapshot: WorkSnapshot) {
  const { name, tasks, fingerprint, file } = snapshot;
  const isChanged = fingerprint !== tie.seen;
  if (snapshot.opened !== tie.opened || (!tie.id && isChanged)) tieTo(await newTie(snapshot));
  if (!tie.id) return;
  const entry = { id: tie.id, name, tasks, fingerprint, savedAt: Date.now() };
  const outcome = await library.write({ entry, file, stored: tie.stored });
  if (outcome === "written") tie.seen = tie.stored = fingerprint;
  if (outcome !== "changed elsewhere" || !isChanged) return;
  // The other tab may have made the very same change.
  const twin = await newTie(snapshot);
  if (twin.stored) return tieTo(twin);
  const copyName = await library.freeName(name);
  if (copyName !== name) await engine.edit({ kind: "set-name", name: copyName }, undefined);
  notify("warning", `“${name}” was changed in another tab. This tab's version is saved apart, as “${copyName}”.`);
  tieTo(twin);
  await store(await engine.snapshot_to_save());
}

async function isDeletedElsewhere() {
  return tie.id !== undefined && !(await library.entries()).some(({ id }) => id === tie.id);
}

async function save() {
  const taken = revision.peek();
  const snapshot = await engine.snapshot_to_save();
  const isChanged = taken !== savedRevision || snapshot.fingerprint !== tie.seen;
  if (isChanged || (await isDeletedElsewhere())) await store(snapshot);
  savedRevision = taken;
  restSeconds = Math.min(Math.floor(snapshot.file.length / CHARACTERS_FOR_A_SECOND), LONGEST_REST_SECONDS);
  return snapshot;
}

const isUnsaved = () => revision.peek() !== savedRevision;

export function saveNow() {
  return inTurn(async () => isUnsaved() && save());
}

/** Saves what is on screen, calls `open`, and lets `adopt` take in the new scenario. */
function replace<T>(open: () => Promise<T>, adopt: (snapshot: WorkSnapshot) => Promise<void> | void) {
  if (embedded) return inTurn(open);
  return inTurn(async () => {
    const before = opened.peek();
    // If the engine has stopped, the last save stands.
    const left = before > 0 ? await save().catch(() => undefined) : undefined;
    const leftId = tie.id;
    const value = await open();
    if (opened.peek() === before) return value;
    const taken = revision.peek();
    await adopt(await engine.snapshot_to_save());
    savedRevision = taken;
    if (left && leftId && leftId !== tie.id) {
      const back = { label: "Go back", run: () => openWork(leftId).catch(report) };
      notify("info", `“${left.name}” is kept in Saved work.`, back, "left work");
    }
    return value;
  });
}

/**
 * Every call that puts a file's or a link's scenario on screen goes through this, so that no work is lost. Fetch and
 * read first: nothing is saved while `open` runs. If it throws, the scenario on screen stays.
 */
export function openScenario<T>(open: () => Promise<T>) {
  // A large one takes seconds to write out, so it is shown first.
  return replace(() => open().finally(untilScheduled), store);
}

/** The same for an example, an empty scenario or a run from the lab, which is not worth saving until it is changed. */
export function openExample(open: () => Promise<unknown>) {
  return replace(open, async ({ opened, fingerprint }) => {
    tieTo({ opened, seen: fingerprint });
    // One that is too large for a link does not come back at a reload.
    await engine.link(true).then(
      (link) => setBookmark({ link }),
      () => setBookmark(),
    );
  });
}

export async function openWork(id: string) {
  let stored: string | undefined;
  async function open() {
    const work = await library.read(id);
    stored = work.stored;
    for (const warning of await engine.open_saved(work.file)) notify("warning", warning);
  }
  await replace(open, ({ opened, fingerprint }) => tieTo({ opened, id, stored, seen: fingerprint }));
}

export const WORK: BinKind<library.Work> = {
  key: "work",
  label: "Work",
  async restore(work) {
    await inTurn(async () => {
      await library.putBack(work);
      // It may have stayed on screen, and its next change must not make a second entry.
      const { id, fingerprint } = work.entry;
      if (!tie.id && tie.seen === fingerprint) tieTo({ ...tie, id, stored: fingerprint });
    });
    notify("info", `“${work.entry.name}” is back in Saved work.`);
  },
};

/** Moves it to the bin. Work that is on screen stays there, and is saved again at its next change. */
export function removeWork(id: string) {
  return inTurn(async () => {
    const work = await library.read(id);
    const binned = await putInBin(WORK, work.entry.name, `${count(work.entry.tasks, "task")}, deleted`, work);
    await library.remove(id);
    if (id === tie.id) {
      tieTo({ opened: tie.opened, seen: work.entry.fingerprint });
      setBookmark();
    }
    await storeStranded();
    return binned;
  });
}

async function storeStranded() {
  for (const held of library.stranded.peek().values()) {
    if (held.entry.id === tie.id) await save();
    else await library.putBack(held);
  }
}

/** For when there may be room again. */
export const retryStranded = () => inTurn(storeStranded);

/** Opens what this tab last showed, or else the newest work, or else the first example. */
export async function resume() {
  const bookmark = readBookmark();
  const all = await library.entries();
  const marked = all.find((entry) => bookmark && "id" in bookmark && entry.id === bookmark.id);
  const work = marked ?? all.at(0);
  try {
    if (bookmark && "link" in bookmark) return await openExample(() => engine.open_link(bookmark.link));
    if (work && (marked || work.tasks <= MOST_TASKS_TO_RESUME)) return await openWork(work.id);
    const action = work && { label: "Open it", run: () => openWork(work.id).catch(report) };
    if (work) notify("info", `“${work.name}” is in Saved work.`, action);
  } catch (failure) {
    report(failure);
  }
  await openExample(() => engine.open_default());
}

export function saveAsTheyGo() {
  let isSaving = false;

  async function catchUp() {
    isSaving = true;
    try {
      while (isUnsaved()) {
        await saveNow();
        if (restSeconds > 0) await new Promise((resolve) => setTimeout(resolve, restSeconds * 1000));
      }
    } catch {
      // Only an engine that has stopped fails to give its scenario, and that is reported where it is restarted.
    }
    isSaving = false;
  }

  effect(() => {
    if (revision.value !== savedRevision && !isSaving) void catchUp();
  });
  document.addEventListener("visibilitychange", () => document.hidden && void saveNow().catch(report));
  addEventListener("beforeunload", (event) => {
    if (isUnsaved()) void saveNow().catch(report);
    if (isUnsaved() || library.stranded.peek().size > 0) event.preventDefault();
  });
}
