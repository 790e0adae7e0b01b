// The editor, which shows the workspace's current document.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { indentSelection } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { byId } from "../dom.ts";
import type { Failure, Place } from "../protocol.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { basics } from "./basics.ts";
import { stateAfter } from "./scheme.ts";
import type { Vocabulary } from "./vocabulary.ts";

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  /** The cursor and the undo history of each document that has been shown. */
  private readonly states = new Map<string, EditorState>();
  private readonly extensions: Extension;
  private shown = "";

  constructor(
    private readonly workspace: Workspace,
    vocabulary: Vocabulary,
  ) {
    this.extensions = [
      lineNumbers(),
      highlightActiveLineGutter(),
      closeBrackets(),
      keymap.of(closeBracketsKeymap),
      basics("Program. Press Escape and then Tab to leave.", vocabulary),
      keymap.of([...searchKeymap, { key: "Tab", run: indentSelection }]),
      EditorView.updateListener.of((update) => this.keep(update)),
    ];
    workspace.watch(() => this.showCurrent());
  }

  focus(): void {
    this.view.focus();
  }

  /** Puts a board at the cursor if that is inside a form, and else defines it on a line of its own. */
  insertBoard(board: string, name: string): void {
    const { state } = this.view;
    const { from, to, empty } = state.selection.main;
    const line = state.doc.lineAt(to);
    const isInside = !empty || stateAfter(state.sliceDoc(0, from)).open.length > 0;
    const end = stateAfter(state.sliceDoc(0, line.to)).open.length > 0 ? state.doc.length : line.to;
    const changes = isInside
      ? { from, to, insert: state.sliceDoc(from - 1, from) === "'" ? board : `'${board}` }
      : { from: end, insert: `${state.doc.lineAt(end).length > 0 ? "\n" : ""}(define ${name} '${board})` };
    const selection = { anchor: changes.from + changes.insert.length };
    this.view.dispatch({ changes, selection, scrollIntoView: true });
    this.focus();
  }

  /** Underlines an error and scrolls to it, or with null removes every mark. */
  mark(failure: Failure | null): void {
    const range = failure?.place && this.reveal(failure.place);
    const message = [failure?.message, failure?.hint].filter(Boolean).join("\n");
    this.view.dispatch(
      setDiagnostics(this.view.state, range ? [{ ...range, severity: "error", message }] : []),
    );
  }

  goTo(place: Place): void {
    const range = this.reveal(place);
    if (range) this.view.dispatch({ selection: { anchor: range.from, head: range.to } });
    this.focus();
  }

  /** Gives null if the place is in no document, or has been edited since it ran. */
  private reveal({ file, line, column, text }: Place): { from: number; to: number } | null {
    if (!this.workspace.documents.has(file)) return null;
    this.workspace.select(file);
    const { doc } = this.view.state;
    if (line > doc.lines) return null;
    const from = doc.line(line).from + [...doc.line(line).text].slice(0, column - 1).join("").length;
    const to = from + text.length;
    if (doc.sliceString(from, to) !== text) return null;
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin: 60 }) });
    return { from, to };
  }

  private keep({ docChanged, state }: ViewUpdate): void {
    if (docChanged) this.workspace.write(this.shown, state.doc.toString());
  }

  private showCurrent(): void {
    const { current, text } = this.workspace;
    this.states.set(this.shown, this.view.state);
    const known = this.states.get(current);
    const state = known?.doc.toString() === text ? known : this.newState(text);
    if (state === this.view.state) return;
    this.shown = current;
    this.view.setState(state);
    this.view.scrollDOM.scrollTop = 0;
    if (state === known) this.view.dispatch({ scrollIntoView: true });
    byId("signature").replaceChildren();
  }

  private newState(doc: string): EditorState {
    // With the cursor at the end, an inserted board does not push into the opening comment.
    return EditorState.create({ doc, selection: { anchor: doc.length }, extensions: this.extensions });
  }
}
