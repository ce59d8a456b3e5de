// Draws the chart with a pen, which may be a canvas's or a figure's.
import { shortNames } from "../figure/names";
import { fitted, textWidth } from "../figure/text";
import { ticks } from "../figure/ticks";
import { duration } from "../format";
import type { Colouring } from "#engine";
import type { Bar } from "./lanes";
import { eachVisible, HEADING_HEIGHT, rowsBetween, xOf, type Row, type Scale } from "./layout";
import type { Pen, Scene } from "./pen";
import { computing, drawPhases } from "./phases";
import { fateOf, fileOf, type Track } from "./track";
import { drawLost, drawReplans, drawRerun, drawPeriod, RERUN_FLAG } from "./disturbances";

const TICK_SPACING = 70;
const LEAST_LABELLED = { width: 22, height: 11 };

function timeTicks({ from, to, left, right }: Scale) {
  return ticks(from, to, (right - left) / TICK_SPACING, true);
}

export function drawAxis(pen: Pen, { scale, palette }: Scene, y: number) {
  for (const { value, label } of timeTicks(scale)) {
    const x = xOf(scale, value);
    pen.text(label, x, y, palette.muted, x > scale.right - 3 * label.length + 12 ? "end" : "middle");
  }
}

/** The bands with their names, the grid, and each run's heading and end. */
export function drawGround(pen: Pen, scene: Scene) {
  const { layout, scale, palette, top, bottom } = scene;
  const grid = timeTicks(scale).map(({ value }) => Math.round(xOf(scale, value)));
  for (const block of layout.bands.filter((block) => block.bottom > top && block.top < bottom)) {
    const [from, to] = [Math.max(block.top, top), Math.min(block.bottom, bottom)];
    const isWork = block.band.kind === "tasks";
    if (isWork) pen.box(scale.left, from, scale.right - scale.left, to - from, palette.sunken);
    else pen.box(scale.left, block.bottom + 1, scale.right - scale.left, 1, palette.line, 0.6);
    for (const x of grid) pen.box(x, from, 1, to - from, palette.line);
    for (const period of block.band.periods) drawPeriod(pen, scene, block, period);
    const name = fitted(block.band.label, layout.gutter - 14, pen.font);
    pen.text(name, scale.left - 8, (from + to) / 2, isWork ? palette.text : palette.muted, "end");
  }
  for (const block of layout.tracks) {
    const { run, role, name } = block.track;
    const heading = layout.hasHeadings ? HEADING_HEIGHT : 0;
    const title = `${role === "pinned" ? "Pinned: " : ""}${name}, ${duration(run.measures.makespan)}`;
    if (layout.hasHeadings) pen.text(title, scale.left, block.top + heading / 2, palette.text);
    drawReplans(pen, scene, { ...block, top: block.top + heading, bottom: block.bottom - 2 });
    const end = xOf(scale, run.measures.makespan);
    if (end < scale.left || end > scale.right + 1) continue;
    pen.box(Math.round(end), block.top + heading, 1, block.bottom - block.top - heading - 2, palette.muted);
  }
}

export function drawBars(pen: Pen, scene: Scene, opacity = 1) {
  for (const row of rowsBetween(scene.layout, scene.top, scene.bottom)) {
    drawRow(pen, scene, row, row.lane.bars, opacity);
    drawRow(pen, scene, row, row.lane.instants, opacity);
  }
}

/** By task, the place of its colour, as in the graph. */
export function coloursOf({ parts, workflow, nodeOf }: Track, colouring: Colouring) {
  return { subgraph: parts, category: workflow.categories, node: nodeOf }[colouring];
}

export function drawReference(pen: Pen, { reference, scale, palette, top, bottom, layout }: Scene) {
  if (!reference || reference.seconds < scale.from || reference.seconds > scale.to) return;
  const [x, end] = [Math.round(xOf(scale, reference.seconds)), Math.min(bottom, layout.height)];
  for (let y = top; y < end; y += 11) pen.box(x - 1, y, 2, Math.min(7, end - y), palette.danger);
  const width = textWidth(reference.label, pen.font) + 8;
  const left = x + width < scale.right ? x + 1 : x - 1 - width;
  pen.box(left, top, width, 14, palette.surface);
  pen.text(reference.label, left + 4, top + 7, palette.danger);
}

export function drawRow(pen: Pen, scene: Scene, row: Row, bars: readonly Bar[], opacity: number) {
  const [{ scale, palette }, { workflow }] = [scene, row.track];
  const colours = coloursOf(row.track, scene.colouring);
  const height = row.height - 1;
  // Touching slivers of one colour go down as one box, which is what keeps a crowded chart quick.
  let sliver = { left: 0, right: 0, colour: "" };
  const flush = () => {
    if (sliver.colour) pen.box(sliver.left, row.top, sliver.right - sliver.left, height, sliver.colour, opacity);
  };
  let idleFrom = scale.left;
  eachVisible(bars, scale, (bar, left, right) => {
    // Bars that are picked out of their lane would draw their waits across the others.
    const wait = bars === row.lane.bars ? idleFrom : left;
    idleFrom = right;
    const part = colours?.[bar.task] ?? 0;
    const colour = bar.task < 0 ? palette.lineStrong : palette.part(part);
    const width = right - left - 1;
    const fate = fateOf(row.track, row.band, bar);
    if (fate === "lost") return drawLost(pen, scene, [left, row.top, width, height], opacity);
    if (width < 3 && !fate) {
      if (colour === sliver.colour && left <= sliver.right) sliver.right = right;
      else {
        flush();
        sliver = { left, right, colour };
      }
      return;
    }
    pen.box(left, row.top, width, height, colour, opacity);
    if (row.band.kind === "tasks") drawPhases(pen, scene, row, bar, [wait, right - 1]);
    if (fate === "rerun") drawRerun(pen, scene, [left, row.top, width, height], opacity);
    if (width < LEAST_LABELLED.width || height < LEAST_LABELLED.height) return;
    const files = () => (bar.more ? `${bar.more.length + 1} files` : fileOf(row.track, bar.entry));
    // A name stands on the part of its bar that is all one colour.
    const [from, to] = (row.band.kind === "tasks" && computing(scene, row.track, bar)) || [left, right];
    const inset = Math.max(fate ? RERUN_FLAG + 3 : 4, from - left + 4);
    const name = fitted(
      row.band.kind === "tasks" ? shortNames(workflow.ids)[bar.task] : files(),
      Math.min(width, to - left) - inset - 3,
      pen.font,
    );
    const ink = opacity < 1 ? palette.muted : bar.task < 0 ? palette.text : palette.onPart(part);
    if (name) pen.text(name, left + inset, row.top + height / 2, ink);
  });
  flush();
}
