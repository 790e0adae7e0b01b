// The documents' tabs above the editor, and the list of all files.

import { byId, download, element, notify } from "../dom.ts";
import { isFileName, type Workspace } from "../workspace/workspace.ts";

export class FilesPane {
  constructor(private readonly workspace: Workspace) {
    workspace.watch(() => this.draw());
  }

  private draw(): void {
    const { names, outputs } = this.workspace;
    const tabs = byId("documents");
    const hadFocus = tabs.contains(document.activeElement);
    tabs.replaceChildren(...names.map((name) => this.tab(name)));
    const current = tabs.querySelector<HTMLElement>("[aria-current=true]");
    if (hadFocus) current?.focus();
    if (current?.parentElement) tabs.scrollLeft = current.parentElement.offsetLeft - tabs.clientWidth / 3;

    byId("document-list").replaceChildren(...names.map((name) => this.documentRow(name)));
    byId("output-list").replaceChildren(...Array.from(outputs, (output) => this.outputRow(...output)));
    byId("output-count").textContent = outputs.size > 0 ? String(outputs.size) : "";
  }

  private tab(name: string): HTMLElement {
    const isCurrent = name === this.workspace.current;
    const open = element("button", { ariaCurrent: String(isCurrent) }, name);
    open.onclick = () => (isCurrent ? undefined : this.workspace.select(name));
    open.ondblclick = () => this.rename(name);
    const close = element("button", {
      className: "close",
      title: `Delete ${name}`,
      ariaLabel: `Delete ${name}`,
    });
    close.onclick = () => this.remove(name);
    return element("li", {}, open, isCurrent ? close : "");
  }

  private documentRow(name: string): HTMLElement {
    return row(name, "", {
      Rename: () => this.rename(name),
      Download: () => download(name, this.workspace.documents.get(name) ?? ""),
      Delete: () => this.remove(name),
    });
  }

  private outputRow(name: string, bytes: Uint8Array<ArrayBuffer>): HTMLElement {
    const size = bytes.length < 1000 ? `${bytes.length} B` : `${Math.round(bytes.length / 1000)} kB`;
    return row(name, size, {
      Download: () => download(name, bytes),
      Delete: () => this.workspace.remove(name),
    });
  }

  private rename(name: string): void {
    const wanted = prompt(`A new name for ${name}`, name)?.trim();
    if (!wanted || wanted === name) return;
    if (!isFileName(wanted)) notify(`A file cannot be called ${wanted}.`);
    else if (!this.workspace.isFree(wanted)) notify(`There is a file called ${wanted} already.`);
    else this.workspace.rename(name, wanted);
  }

  private remove(name: string): void {
    const text = this.workspace.documents.get(name) ?? "";
    const isNoLoss = ["", WELCOME, ...Object.values(EXAMPLES)].includes(text);
    if (isNoLoss || confirm(`Delete ${name}? That cannot be undone.`)) this.workspace.remove(name);
  }
}

function row(name: string, detail: string, actions: Record<string, () => void>): HTMLElement {
  const buttons = Object.entries(actions).map(([verb, onclick]) => {
    return element("button", { className: "quiet", ariaLabel: `${verb} ${name}`, onclick }, verb);
  });
  return element("li", {}, element("code", {}, name), element("small", {}, detail), ...buttons);
}
