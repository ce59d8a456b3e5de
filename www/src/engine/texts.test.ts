import { expect, test } from "vitest";
import { textAt } from "./texts";

test("each text is cut out by its bytes", () => {
  const texts = { utf8: new TextEncoder().encode("a → b\uFEFFé"), ends: Uint32Array.of(7, 7, 12) };
  expect([0, 1, 2].map((place) => textAt(texts, place))).toEqual(["a → b", "", "\uFEFFé"]);
});
