// The reference, by topic, with a box to search it.

import { byId, counted, element } from "../dom.ts";
import { describe, type Vocabulary } from "../editor/vocabulary.ts";
import type { Builtin } from "../protocol.ts";

const MAX_MATCHES = 60;
/** The catalogue lists the language first and the puzzle last, from this topic on. */
const FIRST_PUZZLE_TOPIC = "Boards and states";

export function setUpHelp(vocabulary: Vocabulary): void {
  const builtins = [...vocabulary.builtins.values()];
  const box = byId<HTMLInputElement>("help-search");
  const draw = (): void => {
    const query = box.value.trim().toLowerCase();
    byId("keys").hidden = query !== "";
    byId("help-list").replaceChildren(...(query === "" ? topics(builtins) : matches(builtins, query)));
  };
  box.oninput = draw;
  draw();
}

function topics(builtins: Builtin[]): HTMLElement[] {
  const all = [...new Set(builtins.map(({ topic }) => topic))];
  const puzzle = all.splice(all.indexOf(FIRST_PUZZLE_TOPIC));
  return [...puzzle, ...all].map((topic) => {
    const details = element("details", {}, element("summary", {}, topic));
    const fill = (): void => details.append(...builtins.filter((one) => one.topic === topic).map(describe));
    details.addEventListener("toggle", fill, { once: true });
    return details;
  });
}

function matches(builtins: Builtin[], query: string): HTMLElement[] {
  const fromBest: ((builtin: Builtin) => boolean)[] = [
    ({ name }) => name.toLowerCase() === query,
    ({ name }) => name.toLowerCase().includes(query),
    ({ usage, help }) => query.split(/\s+/).every((word) => `${usage} ${help}`.toLowerCase().includes(word)),
  ];
  const found = [...new Set(fromBest.flatMap((test) => builtins.filter(test)))];
  const count =
    counted(found.length, "name") + (found.length > MAX_MATCHES ? `; the first ${MAX_MATCHES}` : "");
  return [element("p", { className: "soft" }, count), ...found.slice(0, MAX_MATCHES).map(describe)];
}
