// The names that completion and help know.

import { element } from "../dom.ts";
import type { Builtin } from "../protocol.ts";

export class Vocabulary {
  readonly builtins: ReadonlyMap<string, Builtin>;
  /** What the interpreter has defined. */
  defined: readonly string[] = [];

  constructor(builtins: Builtin[]) {
    this.builtins = new Map(builtins.map((builtin) => [builtin.name, builtin]));
  }

  /** The help for a name. An alias gets that of the name that it stands for. */
  find(name: string): Builtin | undefined {
    const builtin = this.builtins.get(name);
    return this.builtins.get(/^The same as `(.*)`\.$/.exec(builtin?.help ?? "")?.[1] ?? "") ?? builtin;
  }
}

/** The names that a text seems to define, whether or not it has been run. */
export function namesDefinedIn(text: string): string[] {
  return Array.from(text.matchAll(/\(define[\w-]*\s+\(*([^\s()[\]";]+)/g), ([, name = ""]) => name);
}

export function describe({ usage, help }: Builtin): HTMLElement {
  const parts = help.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
  return element(
    "div",
    { className: "builtin" },
    element("code", {}, usage),
    " ",
    element("p", {}, ...parts),
  );
}
