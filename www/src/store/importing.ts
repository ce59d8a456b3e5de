// Hands files to the engine, however they came, and keeps its report.
import { computed, signal } from "@preact/signals";
import type { ImportReport } from "#engine";
import { engine } from "../engine/client";
import { count } from "../format";
import { calibrateIfPossible, recorded } from "./calibration";
import { isLabFile, openLabFile } from "./lab/opening";
import { openScenario } from "./work";
import { dismiss, messageOf, notices, notify } from "./notices";
import { opened, workflow } from "./scenario";
import { slots } from "./slots";
import { shownTab } from "./stage";

export interface Import extends ImportReport {
  /** The files' names, for a sentence. */
  from: string;
  /** Opens the same files with a task for each process, unless they were opened so. */
  sumRows?: () => Promise<void>;
  /** The scenario that it belongs to. */
  opened: number;
}

const PASTED = "the pasted text";
const REFUSAL = "refused files";

const last = signal<Import | undefined>(undefined);
const lastRemarks = signal<{ remarks: string[]; about: unknown } | undefined>(undefined);

/** The report on the files that the workflow came from, for as long as its scenario is on screen. */
export const lastImport = computed(() => (last.value?.opened === opened.value ? last.value : undefined));

/** What there was to say of the latest files, until the workflow changes. */
export const remarks = computed(() => (lastRemarks.value?.about === workflow.value ? lastRemarks.value.remarks : []));

/** What was guessed in reading the workflow, and still holds. It is part of the scenario. */
export const guesses = computed(() => slots.guesses.value);

function nameFiles(files: File[]) {
  return files.length > 2
    ? `${files[0].name} and ${count(files.length - 1, "more file")}`
    : files.map((file) => file.name).join(" and ");
}

async function take(from: string, read: () => Promise<ImportReport>, sumRows?: Import["sumRows"]) {
  const [before, tasksBefore] = [opened.peek(), workflow.peek().ids.length];
  let after = before;
  const report = await openScenario(() => read().finally(() => (after = opened.peek())));
  // Its first schedule was cancelled, which took the files back.
  if (opened.peek() !== after) return;
  const isInPlace = opened.peek() === before;
  lastRemarks.value = { remarks: report.remarks, about: workflow.peek() };
  notices.value.filter(({ topic }) => topic === REFUSAL).forEach(dismiss);
  // A workflow that took another's place can be undone, and then the report would be of neither.
  if (report.format && isInPlace) last.value = undefined;
  else if (report.format) last.value = { ...report, from, sumRows, opened: opened.peek() };
  if (report.is_real_run && recorded.peek()) {
    shownTab.value = "Predict";
    calibrateIfPossible();
  }
  const added = report.format ? ["the workflow"] : report.added;
  if (added.length === 0) notify("info", "The scenario already has these costs, so nothing changed");
  else if (!report.format || isInPlace) {
    const replaced = report.format && tasksBefore > 0 ? `, in place of ${count(tasksBefore, "task")}` : "";
    notify("good", `Took ${new Intl.ListFormat("en-GB").format(added)} from ${from}${replaced}`);
  }
}

/** Throws if they are refused, and then the scenario on screen stays. */
export async function importFiles(files: File[], taskPerProcess = false) {
  if (files.length === 1 && (await isLabFile(files[0]))) return openLabFile(files[0]);
  const sumRows = taskPerProcess ? undefined : () => orNotify(importFiles(files, true));
  await take(nameFiles(files), () => engine.import_files(files, taskPerProcess), sumRows);
}

/** The same for text. Pasted `intoTable`, a table's new tasks join those on screen. */
export async function importText(text: string, intoTable = false) {
  const file = new File([text], "Pasted text");
  if (await isLabFile(file)) return openLabFile(file);
  await take(PASTED, () => engine.import_text(text, intoTable));
}

async function orNotify(importing: Promise<void>): Promise<void> {
  await importing.catch((failure: unknown) => notify("error", messageOf(failure), undefined, REFUSAL));
}

/** With a notice in place of the throw. */
export const openFiles = (files: File[] | Promise<File[]>) => orNotify(Promise.resolve(files).then(importFiles));
export const openText = (text: string, intoTable = false) => orNotify(importText(text, intoTable));
