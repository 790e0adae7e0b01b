// What tools/bundle.ts builds into the page.

/** The source of the worker. */
declare const WORKER: string;
/** The program that a first visit opens on. */
declare const WELCOME: string;
/** The programs of examples/, by name, in the menu's order. */
declare const EXAMPLES: Record<string, string>;
