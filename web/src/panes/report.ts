// The report, in a frame that may run its own script and can reach nothing else.

import { byId, download } from "../dom.ts";

/** Reports that come this close together are drawn once. */
const SETTLE_MS = 150;

/** Added to the report that is shown, so that the next one opens where the reader is. */
const keepingPlace = (top: number): string => `<script>
  addEventListener("load", () => scrollTo(0, ${top}));
  addEventListener("scroll", () => parent.postMessage(scrollY, "*"));
</script>`;

export class ReportPane {
  private readonly frame = byId<HTMLIFrameElement>("report-frame");
  private html: string | null = null;
  private drawn: string | null = null;
  private top = 0;
  private isDue = false;

  constructor() {
    byId("save-report").onclick = () => download("report.html", this.html ?? "");
    byId("enlarge-report").hidden = !document.fullscreenEnabled;
    byId("enlarge-report").onclick = () => this.frame.requestFullscreen();
    addEventListener("message", ({ source, data }) => {
      if (source === this.frame.contentWindow && typeof data === "number") this.top = data;
    });
  }

  show(html: string | null): void {
    this.html = html;
    if (!this.isDue) setTimeout(() => this.draw(), this.drawn === null ? 0 : SETTLE_MS);
    this.isDue = true;
  }

  /** The next report is about another program. */
  rewind(): void {
    this.top = 0;
  }

  private draw(): void {
    this.isDue = false;
    if (this.html === this.drawn) return;
    this.drawn = this.html;
    byId("no-report").hidden = this.html !== null;
    byId("has-report").hidden = this.html === null;
    if (this.html !== null) this.frame.srcdoc = this.html + keepingPlace(this.top);
  }
}
