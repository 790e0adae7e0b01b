// The `taquin` command, which the page is held against.

import { resolve } from "node:path";

export const NATIVE = resolve(process.env.TAQUIN ?? "../target/release/taquin");
