// Times the page's engine in its two parts against the same engine whole, and prints both times for each scheduler.
/* global WebAssembly */
import { readFileSync } from "node:fs";
import process from "node:process";

const SCHEDULERS = { dqn: { episodes: 600 }, gprl: { episodes: 600 }, sa: { evaluations: 20_000 } };
const REPEATS = 25;

const generated = (name) => readFileSync(`www/generated/${name}`);

async function load(file) {
  // The name makes it a module of its own.
  const source = `${generated("partita-web.js")}// ${file}`;
  const { Engine, initSync } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  return { Engine, exports: initSync({ module: generated(file) }) };
}

function seconds(Engine, name, settings) {
  const [engine, worker] = [new Engine(), new Engine()];
  engine.open_default();
  engine.edit({ kind: "set-scheduler", choice: { name, settings } });
  while (engine.take_update().is_behind) engine.advance();
  engine.begin_training();
  worker.work_on(engine.snapshot());
  const began = process.hrtime.bigint();
  worker.start_training({ spent: 0 });
  while (!worker.train_for(1e9).is_done);
  return Number(process.hrtime.bigint() - began) / 1e9;
}

// The rest is joined before any call, so no placeholder runs.
globalThis.enginePlaceholders = new Proxy({}, { get: () => () => process.abort() });
const engines = [await load("partita-web_bg.wasm"), await load("engine.wasm")];
new WebAssembly.Instance(new WebAssembly.Module(generated("engine-rest.wasm")), { primary: engines[1].exports });

const times = Object.entries(SCHEDULERS).map(([name, settings]) => {
  const rounds = Array.from({ length: REPEATS }, () => engines.map(({ Engine }) => seconds(Engine, name, settings)));
  return [name, ...engines.map((_, place) => Math.min(...rounds.map((round) => round[place])))];
});
process.stdout.write(JSON.stringify(times));
