"use strict";
// Zooms and pans a drawing. Its frame scrolls as any other does, so touch and the wheel need no code here.

const ZOOM_FACTOR = 1.4;
const GREATEST_ZOOM = 2.5;
// A view that is not asked for is never smaller than this, at which a card can still be read.
const READABLE_ZOOM = 0.7;
// In pixels.
const VIEW_MARGIN = 16;
const PAN_STEP = 120;

// biome-ignore lint/correctness/noUnusedVariables: tree.js uses it
class Viewport {
  /** @param {HTMLElement} figure A `.tree`. */
  constructor(figure) {
    this.frame = find(figure, ".stage .scroll");
    this.drawing = find(this.frame, "svg");
    this.width = parseFloat(figure.style.getPropertyValue("--width"));
    this.height = parseFloat(figure.style.getPropertyValue("--height"));
    this.zoom = 1;
    this.frame.addEventListener("pointerdown", (event) => {
      // A press on a scroll bar has the frame as its target, but lies outside its client area.
      const isOnBar =
        event.target === this.frame &&
        (event.offsetX >= this.frame.clientWidth || event.offsetY >= this.frame.clientHeight);
      if (event.pointerType === "mouse" && event.button === 0 && !isOnBar)
        this.frame.setPointerCapture(event.pointerId);
    });
    this.frame.addEventListener("pointermove", (event) => {
      const isDragged = event.pointerType === "mouse" && this.frame.hasPointerCapture(event.pointerId);
      if (isDragged) this.frame.scrollBy(-event.movementX, -event.movementY);
    });
    // A pinch on a touchpad arrives as the wheel with Ctrl.
    this.frame.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoomTo(
          this.zoom * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100),
          event.clientX,
          event.clientY,
        );
      },
      { passive: false },
    );
  }

  /** The part of the window in which the drawing shows. */
  view() {
    const { left, top } = this.frame.getBoundingClientRect();
    return new DOMRect(
      left + this.frame.clientLeft,
      top + this.frame.clientTop,
      this.frame.clientWidth,
      this.frame.clientHeight,
    );
  }

  /** The zoom at which all of the drawing shows, with the room of any scroll bars. */
  wholeZoom() {
    return Math.min(
      1,
      (this.frame.offsetWidth - 4) / this.width,
      (this.frame.offsetHeight - 4) / this.height,
    );
  }

  /**
   * The point of the drawing that is at (x, y) in the window stays there; by default, the middle of the view.
   * @param {number} zoom
   * @param {number} [x]
   * @param {number} [y]
   */
  zoomTo(zoom, x, y) {
    const [view, before] = [this.view(), this.drawing.getBoundingClientRect()];
    x ??= view.left + view.width / 2;
    y ??= view.top + view.height / 2;
    this.zoom = Math.max(this.wholeZoom(), Math.min(GREATEST_ZOOM, zoom));
    this.drawing.style.setProperty("--zoom", String(this.zoom));
    const after = this.drawing.getBoundingClientRect();
    const scale = after.width / before.width;
    this.frame.scrollBy(after.left + (x - before.left) * scale - x, after.top + (y - before.top) * scale - y);
  }

  /**
   * The box round some elements, with a margin.
   * @param {Element[]} elements
   */
  static around(elements) {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
    const [right, bottom] = [
      Math.max(...boxes.map((box) => box.right)),
      Math.max(...boxes.map((box) => box.bottom)),
    ];
    return new DOMRect(
      left - VIEW_MARGIN,
      top - 2 * VIEW_MARGIN,
      right - left + 2 * VIEW_MARGIN,
      bottom - top + 3 * VIEW_MARGIN,
    );
  }

  /**
   * Shows all of the drawing if that can be read; else these elements, or as many as fit from the first on.
   * @param {Element[]} elements
   */
  openOn(elements) {
    this.zoomTo(1);
    const [view, wanted] = [this.view(), Viewport.around(elements)];
    const fitting = Math.min(1, view.width / wanted.width, view.height / wanted.height);
    this.zoomTo(this.wholeZoom() >= READABLE_ZOOM ? this.wholeZoom() : Math.max(READABLE_ZOOM, fitting));
    const all = Viewport.around(elements);
    const { left, width, top } = all.width <= view.width ? all : Viewport.around(elements.slice(0, 1));
    this.frame.scrollBy(left + width / 2 - view.left - view.width / 2, top - view.top);
  }

  /**
   * Pans no further than is needed to bring these elements into view.
   * @param {Element[]} elements
   */
  reveal(elements) {
    const [view, box] = [this.view(), Viewport.around(elements)];
    this.frame.scrollBy(
      Math.min(0, box.left - view.left) || Math.max(0, box.right - view.right),
      Math.min(0, box.top - view.top) || Math.max(0, box.bottom - view.bottom),
    );
  }

  /** @param {string} action */
  act(action) {
    if (action === "larger") this.zoomTo(this.zoom * ZOOM_FACTOR);
    else if (action === "smaller") this.zoomTo(this.zoom / ZOOM_FACTOR);
    else if (action === "fit") this.zoomTo(this.wholeZoom());
    else if (action === "left" || action === "right")
      this.frame.scrollBy(action === "left" ? -PAN_STEP : PAN_STEP, 0);
  }
}
