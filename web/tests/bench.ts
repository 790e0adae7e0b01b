// The page's size, its start-up, and its speed beside the native command. `npm run bench` prints them.

import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { NATIVE } from "./native.ts";
import { launch, Playground } from "./playground.ts";

const TURNS = 5;
const programs = ["fib", "queens", "deriv", "sort", "table"];
const scramble = (seed: number): string => `(scramble 4 4 80 #:seed ${seed})`;

const WORK: Record<string, string> = {
  ...Object.fromEntries(
    programs.map((name) => [name, readFileSync(`../benches/programs/${name}.scm`, "utf8")]),
  ),
  "`bfs`, 3×3": "(do ((n 0 (+ n 1))) ((= n 30)) (search '((8 6 7) (2 5 4) (3 X 1)) bfs #f -1))",
  "`astar manhattan`, 4×4": `(search ${scramble(1)} astar manhattan -1)`,
  "`idastar manhattan`, 4×4": `(search ${scramble(1)} idastar manhattan -1 #:threads 1)`,
  "`check-heuristic` of a lambda": "(check-heuristic (lambda (board) (length (apply append board))))",
};

/** Both sides time themselves by the wall clock, which is all that a browser has. */
const timed = (work: string): string =>
  `(define began (current-jiffy))\n${work}\n(printf "~%took ~a~%" (- (current-jiffy) began))`;
const secondsIn = (output: string): number => Number(/took (\d+)/.exec(output)?.[1]) / 1e6;

const browser = await launch();
const startUps: number[] = [];
for (let turn = 0; turn < TURNS; turn++) {
  const { page } = await Playground.visit(browser);
  startUps.push(await page.evaluate("performance.getEntriesByName('ready')[0].startTime"));
  await page.context().close();
}
const median = startUps.sort((a, b) => a - b)[TURNS >> 1] ?? 0;
const megabytes = (statSync("dist/taquin.html").size / 1e6).toFixed(2);
console.log(`Chromium ${browser.version()}: ${megabytes} MB, ready in ${median.toFixed(0)} ms (median)\n`);

console.log("| Work | Native, s | Page, s | Share of native speed |\n|---|---:|---:|---:|");
const user = await Playground.visit(browser);
const shares: number[] = [];
for (const [name, work] of Object.entries(WORK)) {
  let [native, page] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let turn = 0; turn < TURNS; turn++) {
    native = Math.min(native, secondsIn(execFileSync(NATIVE, ["-e", timed(work)]).toString()));
    page = Math.min(page, secondsIn(await user.run(timed(work))));
  }
  shares.push(native / page);
  console.log(`| ${name} | ${native.toFixed(2)} | ${page.toFixed(2)} | ${(native / page).toFixed(2)} |`);
}
const mean = shares.reduce((product, share) => product * share) ** (1 / shares.length);
console.log(`| **geometric mean** | | | **${mean.toFixed(2)}** |`);
await browser.close();
