// The ways in and out for a program: examples, files and links.

import type { Assistant } from "../assistant.ts";
import { byId, download, messageOf, notify } from "../dom.ts";
import { linkTo, programIn } from "./link.ts";
import { numbered, type Workspace } from "./workspace.ts";

const MAX_FILE_BYTES = 20_000_000;

export function newDocument(workspace: Workspace): void {
  const name = numbered("program.scm", (name) => workspace.isFree(name));
  workspace.select(workspace.add(name, ""));
}

export function saveDocument({ current, text }: Workspace): void {
  download(current, text);
}

export function openExample(workspace: Workspace, name: string): void {
  const text = EXAMPLES[name] ?? "";
  for (const [other, source] of Object.entries(EXAMPLES)) {
    if (text.includes(`"${other}"`) && workspace.isFree(other)) workspace.add(other, source);
  }
  open(workspace, name, text);
}

export async function openFiles(workspace: Workspace, assistant: Assistant, files: File[]): Promise<void> {
  for (const file of files) {
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
      const text = await assistant.decode(new Uint8Array(await file.arrayBuffer()));
      if (text.includes("\0")) throw new Error("it is not text. If it is UTF-16, save it as UTF-8.");
      open(workspace, file.name, text);
    } catch (error) {
      notify(`Cannot open ${file.name}: ${messageOf(error)}`);
    }
  }
}

function open(workspace: Workspace, wanted: string, text: string): void {
  const name = workspace.add(wanted, text);
  workspace.select(name);
  if (name !== wanted) notify(`You have a different ${wanted}, so this one is called ${name}.`);
}

/** Opens the program in the page's address, if there is one. */
export async function openLink(workspace: Workspace): Promise<void> {
  try {
    const program = await programIn(location.hash);
    if (program === null) return;
    workspace.select(workspace.add(program.name, program.text));
    // Otherwise each reload would open it again.
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    notify(
      `${workspace.current} came from a link. It has not been run, and your own files are as they were.`,
    );
  } catch (error) {
    notify(messageOf(error));
  }
}

export async function share({ current, text }: Workspace): Promise<void> {
  const [box, copy] = [byId<HTMLInputElement>("link"), byId("copy-link")];
  try {
    box.value = await linkTo({ name: current, text });
  } catch (error) {
    return notify(messageOf(error));
  }
  byId("link-name").textContent = current;
  byId("link-is-local").hidden = location.protocol !== "file:";
  copy.textContent = "Copy";
  copy.onclick = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
      box.focus();
    }
  };
  byId<HTMLDialogElement>("share-dialog").showModal();
}
