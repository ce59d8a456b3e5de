// Draws what went wrong in a run. Each kind has a shape of its own, so that none depends on colour.
import { textWidth } from "../figure/text";
import { xOf, type Block } from "./layout";
import type { Pen, Rectangle, Scene, Segment } from "./pen";
import type { Period } from "./periods";
import type { Track } from "./track";

export const RERUN_FLAG = 6;
const DASH = { length: 4, period: 8 };

/** Diagonal lines across a rectangle, in step with those of its neighbours. */
function hatching([x, y, width, height]: Rectangle, spacing: number) {
  const segments: Segment[] = [];
  for (let sum = Math.ceil((x + y) / spacing) * spacing; sum < x + y + width + height; sum += spacing) {
    const [from, to] = [Math.max(x, sum - y - height), Math.min(x + width, sum - y)];
    segments.push([from, sum - from, to, sum - to]);
  }
  return segments;
}

function drawDown(pen: Pen, { palette }: Scene, area: Rectangle) {
  pen.box(...area, palette.muted, 0.16);
  pen.lines(hatching(area, 8), palette.lineStrong);
}

export function drawLost(pen: Pen, { palette }: Scene, area: Rectangle, opacity = 1) {
  pen.box(...area, palette.danger, 0.16 * opacity);
  pen.lines(hatching(area, 4), palette.danger, opacity);
}

/** A flag at the start of a bar. */
export function drawRerun(pen: Pen, { palette }: Scene, [x, y, width, height]: Rectangle, opacity = 1) {
  pen.box(x, y, Math.min(width, RERUN_FLAG), height, palette.surface);
  pen.box(x, y, Math.min(width, RERUN_FLAG - 2), height, palette.danger, opacity);
}

function drawReplan(pen: Pen, { palette }: Scene, [x, y, , height]: Rectangle) {
  const dash = (_: unknown, place: number): Segment => {
    const from = y + place * DASH.period;
    return [x + 0.5, from, x + 0.5, Math.min(from + DASH.length, y + height)];
  };
  pen.lines(Array.from({ length: Math.ceil(height / DASH.period) }, dash), palette.accent);
}

export function drawPeriod(pen: Pen, scene: Scene, block: Block, { kind, start, finish, label }: Period) {
  const { scale, palette } = scene;
  if (start > scale.to || finish < scale.from) return;
  const [top, bottom] = [Math.max(block.top, scene.top), Math.min(block.bottom, scene.bottom)];
  const left = Math.max(scale.left, xOf(scale, start));
  const width = Math.max(2, Math.min(scale.right, xOf(scale, finish)) - left);
  if (kind === "down") {
    drawDown(pen, scene, [left, top, width, bottom - top]);
    if (start >= scale.from) pen.box(left, top, 2, bottom - top, palette.danger);
  } else {
    pen.box(left, top, width, bottom - top, palette.warning, 0.14);
    pen.box(left, block.bottom, width, 2, palette.warning);
  }
  const labelWidth = textWidth(label, pen.font);
  if (labelWidth > width - 14 || bottom - top < 12) return;
  const middle = kind === "down" ? (top + bottom) / 2 : bottom - 7;
  if (kind === "down") pen.box(left + 5, middle - 7, labelWidth + 6, 14, palette.surface, 0.9);
  pen.text(label, left + 8, middle, kind === "down" ? palette.text : palette.warning);
}

export function drawReplans(pen: Pen, scene: Scene, { track, top, bottom }: Block) {
  const [from, to] = [Math.max(top, scene.top), Math.min(bottom, scene.bottom)];
  let taken = scene.scale.left;
  for (const time of track.run.disturbances?.replans ?? []) {
    const x = Math.round(xOf(scene.scale, time));
    if (x < taken || x > scene.scale.right || from >= to) continue;
    drawReplan(pen, scene, [x, from, 1, to - from]);
    taken = x + 3;
  }
}

/** The kinds of disturbance that the runs met, each with a way to draw a sample. */
export function disturbanceKey(tracks: readonly Track[]) {
  const met = tracks.flatMap(({ run }) => run.disturbances ?? []);
  const hasLosses = met.some(({ attempts }) => attempts.task.length > 0);
  const sampleRerun = (pen: Pen, scene: Scene, area: Rectangle) => {
    pen.box(...area, scene.palette.lineStrong);
    drawRerun(pen, scene, area);
  };
  const sampleReplan = (pen: Pen, scene: Scene, [x, y, width, height]: Rectangle) =>
    drawReplan(pen, scene, [x + width - 4, y, 1, height]);
  return [
    { label: "Down", draw: drawDown, isMet: met.some(({ outages }) => outages.node.length > 0) },
    { label: "Lost", draw: drawLost, isMet: hasLosses || met.some(({ dropped }) => dropped.to.length > 0) },
    { label: "Run again", draw: sampleRerun, isMet: hasLosses },
    { label: "Replanned", draw: sampleReplan, isMet: met.some(({ replans }) => replans.length > 0) },
  ].filter(({ isMet }) => isMet);
}
