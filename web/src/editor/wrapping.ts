// Long lines wrap, and their rest hangs under their own start, so that the indentation still shows.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const indents = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const style = `--indent: ${text.search(/[^ ]|$/)}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

export const wrapping: Extension = [EditorView.lineWrapping, indents];
