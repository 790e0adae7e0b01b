// The page's side of one worker.
//
// A busy worker reads no messages, and a page from file:// can share no memory with it. So the only
// way to stop a program is to end its worker and start another.

import type { Calls, News, Reply, Request } from "./protocol.ts";

/** WebAssembly never gives memory back, so a worker that has taken more is worth replacing. */
const BLOATED_BYTES = 400 * 2 ** 20;

const workerUrl = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** Why a call failed, if its worker was ended on purpose. */
export class Stopped extends Error {}

export class Engine {
  isBloated = false;
  private worker: Worker | null = null;
  private waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly hear: (news: News) => void,
  ) {}

  call<Name extends keyof Calls>(
    call: Name,
    ...[argument]: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    const worker = this.worker ?? this.start();
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      worker.postMessage({ call, argument } satisfies Request);
    });
  }

  /** Ends the worker, and fails the calls that wait for it. The next call starts a new one. */
  stop(cause: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = null;
    this.isBloated = false;
    for (const { reject } of this.waiting.splice(0)) reject(cause);
  }

  private start(): Worker {
    const worker = new Worker(workerUrl);
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Reply | News>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => this.stop(new Error("the browser would not run the interpreter"));
    // If this fails, so does the call that comes after it.
    this.call("start", this.module).catch(() => {});
    return worker;
  }

  private receive(message: Reply | News): void {
    if (message.type === "result") {
      this.isBloated = message.memoryBytes > BLOATED_BYTES;
      this.waiting.shift()?.resolve(message.value);
    } else if (message.type === "crash") {
      this.stop(new Error(message.reason));
    } else {
      this.hear(message);
    }
  }
}
