// Run, Stop and the REPL: sends text to the interpreter, and what comes back to the panes.

import { element, messageOf } from "./dom.ts";
import type { Editor } from "./editor/editor.ts";
import type { Vocabulary } from "./editor/vocabulary.ts";
import { Engine, Stopped } from "./engine.ts";
import { showTab } from "./panes/layout.ts";
import { ReportPane } from "./panes/report.ts";
import { Status } from "./panes/status.ts";
import { Transcript } from "./panes/transcript.ts";
import type { Failure, News, Task } from "./protocol.ts";
import type { Workspace } from "./workspace/workspace.ts";

const LOST = "The interpreter had to start again, so all definitions are lost. Your text is as it was.";

export class Runner {
  private readonly engine: Engine;
  private readonly transcript = new Transcript();
  private readonly status = new Status();
  private readonly report = new ReportPane();
  private running: Promise<void> | null = null;
  private lastRun = "";
  /** Whether the report that is shown came from this interpreter. If not, it stays until there is another. */
  private hasReported = false;

  constructor(
    module: WebAssembly.Module,
    private readonly workspace: Workspace,
    private readonly editor: Editor,
    private readonly vocabulary: Vocabulary,
  ) {
    this.engine = new Engine(module, (news) => this.hear(news));
  }

  /** Runs the current document in a new interpreter. */
  async run(): Promise<void> {
    while (this.running) await this.stop();
    if (this.engine.isBloated) this.engine.stop();
    const { current } = this.workspace;
    if (current !== this.lastRun) this.report.rewind();
    this.lastRun = current;
    this.hasReported = false;
    this.report.show(null);
    this.transcript.clear();
    this.running = this.evaluate({ script: current });
  }

  /** Evaluates an input of the REPL, unless the interpreter is busy, and says whether it does. */
  submit(text: string): boolean {
    if (this.running) {
      this.transcript.add("remark", "The interpreter is busy. Wait for it, or press Stop.");
      return false;
    }
    this.transcript.add("input", text);
    this.running = this.evaluate({ input: text });
    return true;
  }

  async stop(): Promise<void> {
    if (this.running) this.engine.stop();
    await this.running;
  }

  private async evaluate(task: Task): Promise<void> {
    const { documents, outputs } = this.workspace;
    this.editor.mark(null);
    this.status.begin();
    try {
      const { failure, names } = await this.engine.call("evaluate", { task, documents, outputs });
      this.vocabulary.defined = names;
      if (failure) this.showFailure(failure);
      this.status.end(failure ? "Failed after" : "Done in");
    } catch (error) {
      this.showLoss(error, "script" in task || this.vocabulary.defined.length > 0);
    }
    this.running = null;
  }

  private showFailure(failure: Failure): void {
    const { place, text } = failure;
    if (place && this.workspace.documents.has(place.file)) {
      const link = element("button", { onclick: () => this.editor.goTo(place) }, `Go to line ${place.line}`);
      this.transcript.add("error", text, link);
    } else {
      this.transcript.add("error", text);
    }
    this.editor.mark(failure);
  }

  /** The worker has ended, by Stop or by a crash. */
  private showLoss(cause: unknown, hadDefinitions: boolean): void {
    const wasStopped = cause instanceof Stopped;
    this.transcript.add(
      wasStopped ? "remark" : "error",
      wasStopped ? "Stopped." : `error: ${messageOf(cause)}`,
    );
    if (hadDefinitions) this.transcript.add("remark", LOST);
    this.vocabulary.defined = [];
    this.hasReported = false;
    this.status.end(wasStopped ? "Stopped after" : "Failed after");
  }

  private hear(news: News): void {
    switch (news.type) {
      case "output":
        this.transcript.print(news.pieces, news.hasGap);
        break;
      case "progress":
        this.status.progress(news.text, news.fraction);
        break;
      case "file":
        this.workspace.setOutput(news.name, news.bytes);
        break;
      case "report":
        if (news.html !== null && !this.hasReported) showTab("report");
        this.hasReported ||= news.html !== null;
        if (this.hasReported) this.report.show(news.html);
        break;
    }
  }
}
