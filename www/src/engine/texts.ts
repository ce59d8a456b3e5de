import type { Texts } from "#engine";

// A name may begin with what would otherwise be dropped as a byte order mark.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const textAt = ({ utf8, ends }: Texts, place: number) =>
  decoder.decode(utf8.subarray(place > 0 ? ends[place - 1] : 0, ends[place]));
