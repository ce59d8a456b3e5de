import { useSignal } from "@preact/signals";
import { Download, Trash2, Upload } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { count, duration, sentence, verdict } from "../format";
import { chooseScheduler, chosen, takesAgent } from "../store/methods";
import { runOf } from "../store/baselines";
import { restoreFromBin, type BinEntry } from "../store/bin";
import { messageOf } from "../store/notices";
import { baselines } from "../store/scenario";
import { Button, IconButton } from "../ui/Button";
import { Badge, Callout } from "../ui/Callout";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { TextField } from "../ui/fields";
import { FilePicker } from "../ui/FilePicker";
import { Pretrain } from "./Pretrain";
import * as library from "../store/agents";
import { useTrials, type Trial } from "./trials";
import "./agent.css";

/** The dialog of saved agents, while it is open. */
export function Agents() {
  return library.isLibraryOpen.value ? <AgentsDialog onClose={() => (library.isLibraryOpen.value = false)} /> : null;
}

function AgentsDialog({ onClose }: { onClose: () => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const refusal = useSignal<string | undefined>(undefined);
  const deleted = useSignal<BinEntry | undefined>(undefined);
  const trialOf = useTrials();
  useEffect(() => void library.refresh(), []);

  /** Notices are out of reach behind a dialog, so a failure is shown in it. */
  async function attempt(action: () => Promise<unknown>) {
    refusal.value = await action().then(() => undefined, messageOf);
  }

  async function importPicked(files: File[]) {
    for (const file of files) await library.importAgent(file);
  }

  async function pick(agent?: library.SavedAgent) {
    library.choose(agent?.id);
    if (!takesAgent(chosen.peek())) await chooseScheduler("gprl");
    onClose();
  }

  const chooser = (agent?: library.SavedAgent) => (
    <Button aria-label={`Use ${agent?.name ?? "the pretrained agent"}`} onClick={() => pick(agent)}>
      Use
    </Button>
  );
  const row = (agent: library.SavedAgent) => (
    <li key={agent.id}>
      <div class="agent-name">
        <TextField label="Agent's name" hideLabel value={agent.name} onCommit={(name) => library.rename(agent, name)} />
        <p class="hint clipped">{`${count(agent.episodes, "episode")}, ${agent.source}`}</p>
        {library.stranded.value.has(agent.id) && <Badge tone="warning">Storage refused it: export it to keep it</Badge>}
      </div>
      <TrialResult trial={trialOf(agent.file)} />
      <div class="row">
        {chooser(agent)}
        <IconButton
          icon={Download}
          label={`Export ${agent.name}`}
          onClick={() => download(`${agent.name}.agent.json`, agent.file, "application/json")}
        />
        <IconButton
          icon={Trash2}
          label={`Delete ${agent.name}`}
          onClick={() => attempt(() => library.remove(agent).then((entry) => (deleted.value = entry)))}
        />
      </div>
    </li>
  );

  const gone = deleted.value;
  const actions = (
    <>
      {gone && (
        <div class="row grow" role="status">
          <span class="clipped">{`Deleted “${gone.name}”.`}</span>
          <Button onClick={() => attempt(() => restoreFromBin(gone).then(() => (deleted.value = undefined)))}>
            Bring it back
          </Button>
        </div>
      )}
      <Button icon={Upload} onClick={() => picker.current?.click()}>
        Import an agent
      </Button>
      <FilePicker
        label="Agents to import"
        multiple
        picker={picker}
        onPick={(files) => attempt(() => importPicked(files))}
      />
    </>
  );
  return (
    <Dialog title="Agents" wide {...{ onClose, actions }}>
      <div class="agents-panes">
        <section class="stack" aria-label="Saved agents">
          <h3>Saved in this browser</h3>
          <p class="hint">
            An agent fits any workflow and platform. Beside each is the makespan of its plan for the scenario on screen,
            with no training and no search.
          </p>
          {refusal.value && (
            <div role="alert">
              <Callout tone="error">{sentence(refusal.value)}</Callout>
            </div>
          )}
          <ul class="agents">
            {library.agents.value.map(row)}
            <li>
              <div class="agent-name">
                <strong>Pretrained</strong>
                <p class="hint">Ships with Partita, and has seen synthetic workflows only</p>
              </div>
              <TrialResult trial={trialOf(undefined)} />
              <div class="row">{chooser()}</div>
            </li>
          </ul>
        </section>
        <Pretrain attempt={attempt} />
      </div>
    </Dialog>
  );
}

function TrialResult({ trial }: { trial?: Trial }) {
  const heft = runOf(baselines.value, "heft");
  if (typeof trial !== "number") return <p class="agent-trial hint">{trial ? sentence(trial) : "Planning…"}</p>;
  return (
    <p class="agent-trial">
      <data value={trial}>{duration(trial)}</data>
      {heft && <span class="hint">{verdict(trial, heft.measures.makespan, "HEFT")}</span>}
    </p>
  );
}
