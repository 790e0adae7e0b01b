// The language's suites and the examples print the same in the page as they do natively.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NATIVE } from "./native.ts";
import { type Playground, scenarios } from "./playground.ts";

const scenario = scenarios();

/** Times differ, and with them the widths of columns. And the page breaks long lists as a terminal does. */
const untimed = (text: string): string =>
  text
    .replace(/\b\d+\.\d{6}\b/g, "TIME")
    .replace(/-{3,}/g, "---")
    .replace(/\s+/g, " ")
    .trim();

async function compare(user: Playground, folder: string, least: number): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => {
    return statSync(join(folder, name)).isFile() && !/\.(rs|out)$/.test(name);
  });
  const entry = (name: string): string =>
    JSON.stringify({ version: 1, text: readFileSync(join(folder, name), "utf8") });
  await user.store(Object.fromEntries(files.map((name) => [`taquin:file:${name}`, entry(name)])));

  const programs = files.filter((name) => /\.(scm|rkt)$/.test(name));
  assert.ok(programs.length >= least);
  const scratch = mkdtempSync(join(tmpdir(), "taquin-"));
  try {
    cpSync(folder, scratch, { recursive: true });
    const env = { ...process.env, TAQUIN_CACHE_DIR: join(scratch, "cache") };
    for (const name of programs) {
      await user.page.locator("#documents").getByText(name, { exact: true }).dispatchEvent("click");
      const native = spawnSync(NATIVE, [name], { cwd: scratch, env, input: "", encoding: "utf8" });
      assert.ifError(native.error);
      await user.run();
      const [output, error] = [await user.text(".output"), await user.text(".error")];
      assert.deepEqual(
        { name, output: untimed(output), hasFailed: error !== "" },
        { name, output: untimed(native.stdout), hasFailed: native.status !== 0 },
      );
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

scenario("the language's suites", (user) => compare(user, "../tests/language", 20));
scenario("the examples", (user) => compare(user, "../examples", 6));
