// The REPL's input line, with its history.

import { EditorView, keymap, placeholder } from "@codemirror/view";
import { byId } from "../dom.ts";
import { basics } from "./basics.ts";
import { isComplete } from "./scheme.ts";
import type { Vocabulary } from "./vocabulary.ts";

export class Prompt {
  private readonly view: EditorView;
  /** Earlier inputs, and last the one being typed. */
  private readonly history = [""];
  private position = 0;

  /** `submit` says whether it has taken the input. */
  constructor(
    vocabulary: Vocabulary,
    private readonly submit: (text: string) => boolean,
  ) {
    const keys = keymap.of([
      { key: "Enter", run: () => this.enter() },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.recall(1) },
    ]);
    const hint = placeholder("Type an expression, and press Enter");
    const extensions = [keys, basics("REPL", vocabulary), hint];
    this.view = new EditorView({ parent: byId("prompt"), extensions });
  }

  private enter(): boolean {
    const text = this.view.state.doc.toString();
    if (!isComplete(text)) return false;
    if (text.trim() !== "" && this.submit(text)) {
      this.history.splice(-1, 1, text, "");
      this.show(this.history.length - 1);
    }
    return true;
  }

  /** Steps through the history, if the cursor has no line to go to in that direction. */
  private recall(step: -1 | 1): boolean {
    const { doc, selection } = this.view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    if (!isAtEdge || this.history[this.position + step] === undefined) return false;
    if (this.position === this.history.length - 1) this.history[this.position] = doc.toString();
    this.show(this.position + step);
    return true;
  }

  private show(position: number): void {
    this.position = position;
    const insert = this.history[position] ?? "";
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, selection: { anchor: insert.length } });
  }
}
