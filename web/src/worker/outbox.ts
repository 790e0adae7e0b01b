// Gathers a program's output into a few messages a second, however fast it prints.

import type { News, Piece } from "../protocol.ts";
import { excess } from "../tail.ts";

const PERIOD_MS = 100;
/** The first writes go at once: a long built-in operation may follow them, and give no chance. */
const UNHELD_WRITES = 200;

export class Outbox {
  private pieces: Piece[] = [];
  private writes = 0;
  private sentAt = 0;

  constructor(private readonly send: (news: News) => void) {}

  add(kind: Piece["kind"], text: string): void {
    const last = this.pieces.at(-1);
    if (last?.kind === kind) last.text += text;
    else this.pieces.push({ kind, text });
    if (++this.writes <= UNHELD_WRITES) this.flush();
    else if (text.length > 1000 || this.writes % 64 === 0) this.flushIfDue();
  }

  flushIfDue(): void {
    if (performance.now() - this.sentAt >= PERIOD_MS) this.flush();
  }

  flush(): void {
    if (this.pieces.length === 0) return;
    let surplus = excess(this.pieces.map((piece) => piece.text).join(""));
    const hasGap = surplus > 0;
    const pieces = this.pieces.splice(0).flatMap(({ kind, text }) => {
      const kept = text.slice(Math.max(0, surplus));
      surplus -= text.length;
      return kept === "" ? [] : [{ kind, text: kept }];
    });
    this.send({ type: "output", pieces, hasGap });
    this.sentAt = performance.now();
  }

  /** Sends what is left of one evaluation, and gets ready for the next. */
  finish(): void {
    this.flush();
    this.writes = 0;
  }
}
