// The board to play with: slide it, shuffle it, have it solved, or put it into the program.

import { type Assistant, type Cells, rowsOf } from "../assistant.ts";
import { byId, counted, messageOf } from "../dom.ts";
import { Tray } from "./tray.ts";

const FIRST_BOARD = [1, 2, 3, 7, 0, 5, 8, 4, 6];
const STEP_MS = 280;
const LONGEST_PLAY_MS = 15_000;

export class BoardPane {
  private readonly tray = new Tray(byId("tray"), () => this.movedByHand());
  private moves = 0;
  /** Counts the user's actions. Work that began under an earlier count is dropped. */
  private turn = 0;

  constructor(
    private readonly assistant: Assistant,
    insert: (board: string) => void,
  ) {
    const size = byId<HTMLSelectElement>("board-size");
    const shuffle = (): Promise<void> => this.act(() => this.shuffle(Number(size.value)));
    size.onchange = shuffle;
    byId("shuffle").onclick = shuffle;
    byId("solve").onclick = () => this.act(() => this.solve());
    byId("insert-board").onclick = () => insert(this.text);
    this.begin(FIRST_BOARD);
  }

  private get text(): string {
    return `(${rowsOf(this.tray.cells).join(" ")})`;
  }

  private async act(work: () => Promise<void>): Promise<void> {
    this.turn++;
    await work().catch((error) => this.say(`That failed: ${messageOf(error)}`));
  }

  private begin(cells: Cells): void {
    this.moves = 0;
    this.tray.set(cells);
    this.say("Click a tile to slide it, or use the arrow keys.");
  }

  private movedByHand(): void {
    this.turn++;
    const moves = counted(++this.moves, "move");
    this.say(this.tray.isSolved ? `Solved, in ${moves}.` : `${moves} so far.`);
    if (this.tray.isSolved) this.moves = 0;
  }

  private async shuffle(side: number): Promise<void> {
    this.begin(await this.assistant.shuffled(side));
    this.turn++;
  }

  private async solve(): Promise<void> {
    const { turn } = this;
    if (this.tray.isSolved) return this.say("It is solved already. Shuffle it first.");
    this.say("Solving…");
    const { tiles, isShortest } = await this.assistant.solution(this.tray.cells);
    const length = `${counted(tiles.length, "move")}, ${isShortest ? "the fewest possible" : "though fewer may do"}`;
    for (const [index, tile] of tiles.entries()) {
      if (turn !== this.turn) return;
      this.moves = 0;
      this.tray.slide(tile);
      this.say(this.tray.isSolved ? `Solved in ${length}.` : `${index + 1} of ${length}`);
      await new Promise((resume) => setTimeout(resume, Math.min(STEP_MS, LONGEST_PLAY_MS / tiles.length)));
    }
  }

  private say(caption: string): void {
    byId("board-caption").textContent = caption;
    byId("board-text").textContent = `'${this.text}`;
  }
}
