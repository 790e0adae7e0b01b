// The user's files in the browser's storage.
//
// Each file has an entry of its own, so that two tabs never write over each other's work. Its key is
// PREFIX and its name, and its value is {"version": 1, "text": "…"}. An entry that cannot be read,
// such as one of a later version, is left as it is.

const PREFIX = "taquin:file:";
const CURRENT = "taquin:current";
const VERSION = 1;

/** A file's text, or null if its entry cannot be read. */
export type Saved = string | null;

function parse(entry: string): Saved {
  try {
    const { version, text } = JSON.parse(entry);
    return version === VERSION && typeof text === "string" ? text : null;
  } catch {
    return null;
  }
}

/** Storage may be full, or forbidden altogether. That gives `undefined`. */
function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function loadAll(): [name: string, saved: Saved][] {
  return (attempt(Object.entries<string>) ?? [])
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, entry]) => [key.slice(PREFIX.length), parse(entry)]);
}

/** Says whether it worked. */
export function save(name: string, text: string): boolean {
  const saved = attempt((storage) => {
    storage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, text }));
    return true;
  });
  return saved ?? false;
}

export function remove(name: string): void {
  attempt((storage) => storage.removeItem(PREFIX + name));
}

/** The name of the file that was last in the editor. */
export function loadCurrent(): string {
  return attempt((storage) => storage.getItem(CURRENT)) ?? "";
}

export function saveCurrent(name: string): void {
  attempt((storage) => storage.setItem(CURRENT, name));
}

/** Hears what other tabs save. A file that they remove comes as `undefined`. */
export function watch(listener: (name: string, saved: Saved | undefined) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), newValue ? parse(newValue) : undefined);
  });
}
