// How much output is kept. A browser that has to lay out more than this is slow to answer Stop.

export const MAX_CHARACTERS = 200_000;
export const MAX_LINES = 3000;

/** How many characters to drop from the start of `text`, for the rest to be within both limits. */
export function excess(text: string): number {
  const least = Math.max(0, text.length - MAX_CHARACTERS);
  let start = text.length;
  for (let lines = 0; lines <= MAX_LINES && start > least; lines++) {
    start = text.lastIndexOf("\n", start - 1);
  }
  return start > least ? start + 1 : least;
}
