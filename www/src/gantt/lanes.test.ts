import { expect, test } from "vitest";
import { entriesOf, transferLanes } from "./lanes";

/** Transfers of one task's files from one node, as `[start, finish, reader]`. Gives each lane's bars. */
function stacked(rows: [number, number, number][]) {
  const column = (place: number) => rows.map((row) => row[place]);
  const transfers = {
    producer: new Int32Array(rows.length),
    consumer: Int32Array.from(column(2)),
    from: new Uint32Array(rows.length),
    to: new Uint32Array(rows.length).fill(1),
    bytes: new Float64Array(rows.length),
    start: Float64Array.from(column(0)),
    finish: Float64Array.from(column(1)),
  };
  return transferLanes(transfers, [...rows.keys()], rows.length).map(({ bars }) => bars);
}

test("only files that make the same journey at the same times share a bar", () => {
  const lanes = stacked([
    [9, 18, 1],
    [9, 18, 1],
    [9, 20, 1],
    [9, 18, 2],
    [18, 30, 1],
  ]);
  expect(lanes.map((bars) => bars.map(entriesOf))).toEqual([[[0, 1], [4]], [[2]], [[3]]]);
  expect(lanes.flat().some(({ isMixed }) => isMixed)).toBe(false);
});

test("what overflows the lanes is one bar, marked as mixed, and no transfer is left out", () => {
  const bars = stacked(Array.from({ length: 40 }, (_, place) => [0, place + 1, -1])).flat();
  expect(bars.flatMap(entriesOf)).toHaveLength(40);
  expect(bars.filter(({ more }) => more)).toMatchObject([{ start: 0, finish: 40, isMixed: true }]);
});
