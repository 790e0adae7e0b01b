// Keeping work: reloads, tabs, files and links.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { deflateSync } from "node:zlib";
import { ADDRESS, Playground, scenarios } from "./playground.ts";

const scenario = scenarios();

scenario("work survives a reload, an example and another tab", async (user) => {
  await user.enter("#editor", "'mine");
  await user.reload();
  assert.equal(await user.run(), "mine\n");

  const other = new Playground(await user.page.context().newPage());
  await other.open();
  await other.press("Examples");
  await other.page.getByRole("button", { name: "quickstart.scm" }).click();
  assert.equal(await other.download("Save"), readFileSync("../examples/quickstart.scm", "utf8"));
  await user.sees("#documents", "quickstart.scm");
  await other.press("welcome.scm");
  await other.enter("#editor", "'changed");
  await user.sees("#editor", "'changed");
});

scenario("a shared link opens beside the reader's work, and does not run", async (user) => {
  await user.enter("#editor", '(display "théirs λ")');
  await user.press("Share");
  await user.page.waitForSelector("dialog[open]");
  const link = await user.page.inputValue("#link");
  await user.press("Close");
  await user.enter("#editor", "'mine");
  await user.page.goto("about:blank");

  await user.open(link);
  assert.equal(await user.text("#editor .cm-content"), '(display "théirs λ")');
  assert.equal(await user.text("#status"), "Ready");
  await user.reload();
  assert.equal(await user.text("#documents"), "welcome-2.scmwelcome.scm");
  assert.match(await user.run('(delete-file "welcome.scm")'), /may only read this file/);
  await user.press("welcome.scm");
  assert.equal(await user.run(), "mine\n");

  await user.open(link.slice(0, -3));
  await user.sees("#notice", "This link is damaged");
  await user.open(link.replace("=1.", "=2."));
  await user.sees("#notice", "a later version");
});

scenario("the page works from a static host, and asks it for nothing more", async (user) => {
  const asked: unknown[] = [];
  const host = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { "content-type": "text/html", connection: "close" });
    response.end(readFileSync("dist/taquin.html"));
  });
  await once(host.unref().listen(0, "127.0.0.1"), "listening");
  await user.open(`http://127.0.0.1:${(host.address() as AddressInfo).port}/ai/taquin.html`);
  await user.run();
  await user.report.getByText("3 searches").waitFor();
  assert.deepEqual(asked, ["/ai/taquin.html"]);
});

scenario("version 1 of saved work and of links opens, and a later one is left alone", async (user) => {
  const later = '{"version":2,"lines":["3"]}';
  await user.store({ "taquin:file:a.scm": '{"version":1,"text":"(+ 1 1)"}', "taquin:file:b.scm": later });
  assert.equal(await user.run(), "2\n");
  await user.sees("#notice", "b.scm");
  const data = deflateSync('{"name":"b.scm","text":"(+ 2 2)"}').toString("base64url");
  await user.open(`${ADDRESS}#program=1.${data}`);
  await user.sees("#documents", "b-2.scm");
  assert.equal(await user.run(), "4\n");
  assert.equal(await user.page.evaluate('localStorage["taquin:file:b.scm"]'), later);
});

scenario("a full storage is reported, and the text stays", async (user) => {
  await user.upload("large.scm", Buffer.from(`${`;${"-".repeat(999)}\n`.repeat(11_000)}'end`));
  await user.sees("#notice", "no room to keep large.scm");
  assert.equal(await user.run(), "end\n");
});

scenario("files open as people save them", async (user) => {
  const text = '(display "café")\n(car 1)\n';
  const saved = {
    "crlf.scm": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    "cr.scm": Buffer.from(text.replaceAll("\n", "\r")),
    "latin1.scm": Buffer.from(text, "latin1"),
    "utf16.scm": Buffer.from(`\ufeff${text}`, "utf16le"),
  };
  for (const [name, bytes] of Object.entries(saved)) {
    await user.upload(name, bytes);
    await user.sees("[aria-current=true]", name);
    assert.match(await user.run(), /^café\n.*\.scm:2:1/s);
  }
  await user.upload("picture.png", readFileSync("../docs/report.png"));
  await user.sees("#notice", "Cannot open picture.png: it is not text");
});

scenario("programs load files and write them, and those can be downloaded", async (user) => {
  await user.upload("twice.scm", Buffer.from("(define (twice x) (* 2 x))"));
  await user.upload("boards.txt", Buffer.from("1 2 3 4 5 6 7 0 8\n"));
  await user.sees("#documents", "boards.txt");
  await user.press("New");
  await user.run(`(load "twice.scm")
    (define port (open-output-file "out.txt" #:exists 'append))
    (write (twice (length (read-boards "boards.txt"))) port)`);
  await user.run();
  await user.ask("(write 'more port)");
  await user.showTab("Files");
  assert.equal(await user.download("Download out.txt"), "22more");
  await user.ask('(delete-file "out.txt")');
  assert.equal(await user.text("#output-list"), "");
});
