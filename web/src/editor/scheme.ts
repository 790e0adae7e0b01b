// As much of Scheme's syntax as the editor needs: colours, indentation, and the lists that are open.

import { StreamLanguage, type StreamParser, StringStream } from "@codemirror/language";

/** Forms whose bodies are indented by two, rather than lined up under their first argument. */
const HAS_BODY =
  /^(define.*|let.*|lambda|λ|case.*|when|unless|do|begin|guard|parameterize|struct|match.*|for\*?(\/.*)?|syntax-.*|(call-)?with-.*)$/;
const OTHER_SYNTAX = /^(if|cond|else|and|or|set!|quote|quasiquote|import|require|provide|delay)$/;
const WORD = /^[^\s()[\]{}";]+/;
const NUMBER = /^[-+]?(\d+(\/\d+|\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export interface OpenList {
  /** Its first item, if that is a word. */
  head: string;
  items: number;
  /** Where a new line inside it begins. */
  indent: number;
  isQuoted: boolean;
}

export interface State {
  open: OpenList[];
  isInString: boolean;
  commentDepth: number;
  /** The last token was a quote, which its datum has yet to follow. */
  isAfterQuote: boolean;
}

const startState = (): State => ({ open: [], isInString: false, commentDepth: 0, isAfterQuote: false });

function token(stream: StringStream, state: State): string | null {
  if (state.isInString) return restOfString(stream, state);
  if (state.commentDepth > 0 || stream.match("#|", false)) return blockComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^(;.*|#;)/)) return "comment";
  if (stream.match(/^[)\]}]/)) {
    state.open.pop();
    state.isAfterQuote = false;
    return "bracket";
  }
  const list = state.open.at(-1);
  const isQuoted = state.isAfterQuote || (list?.isQuoted ?? false);
  if (list && !state.isAfterQuote) countItem(list, stream);
  state.isAfterQuote = Boolean(stream.match(/^['`]/));
  if (state.isAfterQuote || stream.match(/^,@?/)) return "atom";
  if (stream.match(/^[([{]/)) {
    state.open.push({ head: "", items: 0, indent: stream.column() + 1, isQuoted });
    return "bracket";
  }
  if (stream.eat('"')) return restOfString(stream, state);
  if (stream.match(/^#\\.?\w*/)) return "string";
  stream.match(WORD);
  const word = stream.current();
  if (word.startsWith("#:")) return "propertyName";
  if (NUMBER.test(word)) return "number";
  if (isQuoted || word.startsWith("#")) return "atom";
  if (list?.items !== 1) return "variableName";
  list.head = word;
  if (HAS_BODY.test(word)) list.indent++;
  return HAS_BODY.test(word) || OTHER_SYNTAX.test(word) ? "keyword" : "variableName";
}

/** The arguments of a call line up under the first one. */
function countItem(list: OpenList, stream: StringStream): void {
  if (++list.items === 2 && list.head !== "" && !HAS_BODY.test(list.head)) list.indent = stream.column();
}

function restOfString(stream: StringStream, state: State): string {
  stream.match(/^(?:[^"\\]|\\.?)*/);
  state.isInString = !stream.eat('"');
  return "string";
}

function blockComment(stream: StringStream, state: State): string {
  if (stream.match("#|")) state.commentDepth++;
  else if (stream.match("|#")) state.commentDepth--;
  else stream.match(/^.[^#|]*/s);
  return "comment";
}

export const scheme = StreamLanguage.define({
  name: "scheme",
  startState,
  copyState: (state) => ({ ...state, open: state.open.map((list) => ({ ...list })) }),
  token,
  indent: (state) => (state.isInString ? null : (state.open.at(-1)?.indent ?? 0)),
  languageData: { commentTokens: { line: ";;" }, closeBrackets: { brackets: ["(", "[", '"'] } },
} satisfies StreamParser<State>);

/** The state at the end of `text`. */
export function stateAfter(text: string): State {
  const state = startState();
  for (const line of text.split("\n")) {
    const stream = new StringStream(line, 8, 2);
    for (; !stream.eol(); stream.start = stream.pos) token(stream, state);
  }
  return state;
}

/** Whether `text` holds only whole expressions. */
export function isComplete(text: string): boolean {
  const { open, isInString, commentDepth, isAfterQuote } = stateAfter(text);
  return open.length === 0 && !isInString && commentDepth === 0 && !isAfterQuote;
}
