// Whether a program is running, and how far it has got.

import { byId } from "../dom.ts";

export class Status {
  private readonly line = byId("status");
  private readonly bar = byId<HTMLProgressElement>("progress");
  private readonly stop = byId<HTMLButtonElement>("stop");
  private started = 0;
  private ticker = 0;
  private detail = "";

  begin(): void {
    this.started = performance.now();
    this.setBusy(true);
    this.progress("", null);
    this.ticker = window.setInterval(() => this.draw(), 500);
  }

  progress(detail: string, fraction: number | null): void {
    this.detail = detail;
    if (fraction === null) this.bar.removeAttribute("value");
    else this.bar.value = fraction;
    this.draw();
  }

  end(how: "Done in" | "Failed after" | "Stopped after"): void {
    this.setBusy(false);
    this.line.textContent = `${how} ${this.seconds.toFixed(this.seconds < 10 ? 2 : 0)} s`;
    byId("announcement").textContent = this.line.textContent;
  }

  private get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  private setBusy(isBusy: boolean): void {
    clearInterval(this.ticker);
    // A button that is disabled while it has the focus would drop the keyboard's place.
    if (!isBusy && document.activeElement === this.stop) byId("run").focus();
    this.stop.disabled = !isBusy;
    this.bar.hidden = !isBusy;
  }

  private draw(): void {
    const time = this.seconds < 1 ? "Running" : `Running for ${Math.floor(this.seconds)} s`;
    this.line.textContent = this.detail === "" ? time : `${time}: ${this.detail}`;
  }
}
