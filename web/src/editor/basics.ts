// What the editor and the prompt have in common.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { assistance } from "./assistance.ts";
import { scheme } from "./scheme.ts";
import type { Vocabulary } from "./vocabulary.ts";
import { wrapping } from "./wrapping.ts";

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.atom, tags.number, tags.string], class: "literal" },
  { tag: tags.propertyName, class: "option" },
  { tag: tags.bracket, class: "bracket" },
]);

export function basics(label: string, vocabulary: Vocabulary): Extension {
  return [
    scheme,
    syntaxHighlighting(colours),
    bracketMatching(),
    highlightSpecialChars(),
    history(),
    wrapping,
    assistance(vocabulary),
    // Inside a pane they would be cut off at its edge.
    tooltips({ parent: document.body }),
    // Mod-Enter is Run.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
