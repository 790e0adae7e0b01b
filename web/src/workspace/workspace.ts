// The files: documents, which are the user's and are kept, and outputs, which programs write.
// Nothing that arrives ever replaces a document. It gets a name of its own.

import { notify } from "../dom.ts";
import type { Bytes } from "../protocol.ts";
import * as storage from "./storage.ts";

export class Workspace {
  readonly documents = new Map<string, string>();
  readonly outputs = new Map<string, Bytes>();
  /** The document in the editor. There always is one. */
  current = storage.loadCurrent();
  /** Names in storage that this version cannot read, and must not reuse. */
  private readonly unreadable = new Set<string>();
  /** Documents that storage has refused. */
  private readonly unsaved = new Set<string>();
  private readonly listeners: (() => void)[] = [];

  constructor() {
    for (const [name, saved] of storage.loadAll()) this.adopt(name, saved);
    this.changed();
    storage.watch((name, saved) => {
      this.adopt(name, saved);
      this.changed();
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size > 0) event.preventDefault();
    });
  }

  get text(): string {
    return this.documents.get(this.current) ?? "";
  }

  get names(): string[] {
    return [...this.documents.keys()].sort();
  }

  /** Calls `listener` now, and after each change but the user's own typing. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  select(name: string): void {
    this.current = name;
    storage.saveCurrent(name);
    this.changed();
  }

  write(name: string, text: string): void {
    this.documents.set(name, text);
    if (storage.save(name, text)) {
      this.unsaved.delete(name);
    } else if (!this.unsaved.has(name)) {
      this.unsaved.add(name);
      notify(`This browser has no room to keep ${name}, or may not. Save it before you close the page.`);
    }
  }

  /** Adds a document, unless the very same is there, and gives the name that it has here. */
  add(wanted: string, source: string): string {
    const text = source.replace(/\r\n?/g, "\n");
    const name = numbered(wanted, (name) => this.isFree(name) || this.documents.get(name) === text);
    this.write(name, text);
    this.changed();
    return name;
  }

  isFree(name: string): boolean {
    return !this.documents.has(name) && !this.outputs.has(name) && !this.unreadable.has(name);
  }

  rename(from: string, to: string): void {
    const text = this.documents.get(from) ?? "";
    this.write(to, text);
    if (this.current === from) this.select(to);
    // Storage that is too full for both copies has room once the first is gone.
    this.remove(from);
    this.write(to, text);
  }

  remove(name: string): void {
    if (this.documents.delete(name)) storage.remove(name);
    this.unsaved.delete(name);
    this.outputs.delete(name);
    this.changed();
  }

  setOutput(name: string, bytes: Bytes | null): void {
    if (bytes === null) this.outputs.delete(name);
    else this.outputs.set(name, bytes);
    this.changed();
  }

  private adopt(name: string, saved: storage.Saved | undefined): void {
    if (typeof saved === "string") this.documents.set(name, saved);
    else this.documents.delete(name);
    if (saved === null) {
      this.unreadable.add(name);
      notify(`${name} is damaged, or was saved by a later version of this page. It is left as it is.`);
    }
  }

  private changed(): void {
    if (this.documents.size === 0) {
      // This is not saved until it is edited.
      this.documents.set(
        numbered("welcome.scm", (name) => this.isFree(name)),
        WELCOME,
      );
    }
    if (!this.documents.has(this.current)) this.current = this.names[0] ?? "";
    for (const listener of this.listeners) listener();
  }
}

/** The first of a.scm, a-2.scm, a-3.scm and so on that will do. */
export function numbered(wanted: string, willDo: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; !willDo(name); number++) name = wanted.replace(/(\.[^.]*)?$/, `-${number}$1`);
  return name;
}

/** Whether `load` could find a file by this name, and a tab could show it. */
export function isFileName(name: string): boolean {
  return /^[^\p{C}\\]{1,100}$/u.test(name) && name.split("/").every((part) => !/^\.{0,2}$/.test(part.trim()));
}
