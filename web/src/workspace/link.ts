// A program in a link's fragment, which browsers never send to a server.
//
// The fragment is `program=1.DATA`, where 1 is the version, and DATA is {"name": …, "text": …}, packed.

import { pack, unpack } from "../packing.ts";
import { isFileName } from "./workspace.ts";

const VERSION = "1";
const MAX_BYTES = 2_000_000;

export interface Program {
  name: string;
  text: string;
}

export async function linkTo(program: Program): Promise<string> {
  const json = JSON.stringify(program);
  if (new Blob([json]).size > MAX_BYTES) throw new Error(`${program.name} is too large for a link.`);
  return new URL(`#program=${VERSION}.${await pack(json)}`, location.href).href;
}

/** The program in a fragment, or null if the fragment is not one of ours. */
export async function programIn(fragment: string): Promise<Program | null> {
  const [, version, data = ""] = /^#program=(\d*)\.?([\w-]*)/.exec(fragment) ?? [];
  if (version === undefined) return null;
  if (version > VERSION) throw new Error("This link was made by a later version of the playground.");
  try {
    const { name, text } = JSON.parse(await (await unpack(data, MAX_BYTES)).text());
    if (typeof name !== "string" || typeof text !== "string") throw new TypeError("not a program");
    return { name: isFileName(name) ? name : "shared.scm", text };
  } catch (cause) {
    throw new Error("This link is damaged. Was it cut short when it was copied?", { cause });
  }
}
