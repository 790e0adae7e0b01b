"use strict";
// Replays a solution by sliding the tiles of its start board. The page is whole without this.

const BLANK = 0;
const STEP_MS = 380;
// A longer solution speeds up to fit, with several moves a frame if need be.
const LONGEST_PLAY_MS = 30000;
const FRAME_MS = 20;
// For each way that a tile slides, where it stands before, seen from the blank.
const SOURCE = { U: [1, 0], L: [0, 1], D: [-1, 0], R: [0, -1] };
const WAY_NAME = { U: "up", L: "left", D: "down", R: "right" };
const ICON = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  step: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

const icon = (name) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICON[name]}"/></svg>`;
const button = (name, label) =>
  `<button type="button" data-do="${name}" title="${label}" aria-label="${label}">${icon(name)}</button>`;

class Replay {
  constructor(search, ways) {
    this.ways = ways;
    this.figure = search.querySelector(".replay");
    this.caption = this.figure.querySelector("figcaption");
    this.listed = [...search.querySelectorAll(".moves li")];
    const board = this.figure.querySelector(".board");
    this.cols = Number(board.style.getPropertyValue("--c"));
    // Each cell's piece: its element, its tile, and the cell in which the page drew it.
    this.cells = [...board.children].map((element, drawnAt) => ({ element, drawnAt, tile: Number(element.textContent) }));
    this.blank = this.cells.findIndex((piece) => piece.tile === BLANK);
    this.goal = this.figure.dataset.goal?.split(" ").map(Number) ?? this.cells.map((_, cell) => (cell + 1) % this.cells.length);
    this.position = 0;
    this.timer = null;
    this.addControls(search);
  }

  addControls(search) {
    this.figure.insertAdjacentHTML(
      "beforeend",
      `<div class="controls">${button("first", "To the start (Home)")}${button("back", "Back (←)")}` +
        `${button("play", "Play or pause")}${button("step", "Step (→)")}${button("last", "To the goal (End)")}` +
        `<input type="range" min="0" max="${this.ways.length}" value="0" aria-label="Move"></div>`,
    );
    this.slider = this.figure.querySelector("input");
    this.playButton = this.figure.querySelector('[data-do="play"]');
    search.classList.add("live");
    this.figure.tabIndex = 0;
    this.caption.setAttribute("aria-live", "polite");
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    search.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-do]")?.dataset.do;
      if (action) this.act(action);
      else if (this.listed.includes(target)) this.jump(this.listed.indexOf(target) + 1);
    });
  }

  act(action) {
    const places = { first: 0, back: this.position - 1, step: this.position + 1, last: this.ways.length };
    if (action !== "play") this.jump(places[action]);
    else if (this.timer === null) this.play();
    else this.pause();
  }

  play() {
    if (this.position === this.ways.length) this.show(0);
    const perMove = Math.min(STEP_MS, LONGEST_PLAY_MS / this.ways.length);
    const stride = Math.ceil(FRAME_MS / perMove);
    this.figure.style.setProperty("--slide", `${perMove * 0.6}ms`);
    this.playButton.innerHTML = icon("pause");
    this.timer = setInterval(() => {
      this.show(this.position + stride);
      if (this.position === this.ways.length) this.pause();
    }, perMove * stride);
  }

  pause() {
    if (this.timer === null) return;
    clearInterval(this.timer);
    this.timer = null;
    this.figure.style.removeProperty("--slide");
    this.playButton.innerHTML = icon("play");
  }

  jump(position) {
    this.pause();
    this.show(position);
  }

  // Where the tile of a move stands before it, as a number of cells from the blank.
  reach(move) {
    const [rows, cols] = SOURCE[this.ways[move]];
    return rows * this.cols + cols;
  }

  show(wanted) {
    const target = Math.max(0, Math.min(this.ways.length, wanted));
    const changed = new Set();
    this.listed[this.position - 1]?.removeAttribute("aria-current");
    while (this.position !== target) {
      const from = this.blank + (this.position < target ? this.reach(this.position++) : -this.reach(--this.position));
      [this.cells[this.blank], this.cells[from]] = [this.cells[from], this.cells[this.blank]];
      changed.add(this.blank);
      this.blank = from;
    }
    changed.delete(this.blank);
    changed.forEach((cell) => this.place(cell));
    this.listed[target - 1]?.setAttribute("aria-current", "step");
    this.slider.value = target;
    this.caption.textContent = target === 0 ? "Start" : this.describe(target);
  }

  place(cell) {
    const { element, drawnAt, tile } = this.cells[cell];
    const across = (cell % this.cols) - (drawnAt % this.cols);
    const down = Math.floor(cell / this.cols) - Math.floor(drawnAt / this.cols);
    element.style.translate = `${across * 100}% ${down * 100}%`;
    element.className = this.goal[cell] === tile ? "home" : "away";
  }

  describe(position) {
    const { tile } = this.cells[this.blank - this.reach(position - 1)];
    const [done, all] = [position, this.ways.length].map((count) => count.toLocaleString("en"));
    return `${done} of ${all}: ${tile} ${WAY_NAME[this.ways[position - 1]]}`;
  }
}

const replays = new Map();

function prepare(search) {
  if (replays.has(search)) return;
  const ways = search.querySelector("[data-ways]")?.dataset.ways ?? search.querySelector(".ways")?.textContent;
  replays.set(search, ways ? new Replay(search, ways) : null);
  // A wide tree opens at its root.
  const tree = search.querySelector(".tree .scroll");
  const [root, frame] = [tree?.querySelector("g"), tree].map((element) => element?.getBoundingClientRect());
  if (root) tree.scrollLeft = root.left + root.width / 2 - frame.left - frame.width / 2;
}

// A page may hold a thousand searches, so each is prepared only as it comes near.
const nearby = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && prepare(entry.target)),
  { rootMargin: "600px" },
);
document.querySelectorAll(".search").forEach((search, index) => (index < 10 ? prepare(search) : nearby.observe(search)));

// The replay that has the focus, or else the one nearest the middle of the window.
function replayAtHand() {
  const focused = replays.get(document.activeElement.closest(".search"));
  const offCentre = (replay) => {
    const { top, bottom } = replay.figure.closest(".search").getBoundingClientRect();
    return bottom < 0 || top > innerHeight ? Infinity : Math.abs((top + bottom - innerHeight) / 2);
  };
  if (focused && offCentre(focused) < Infinity) return focused;
  const inView = [...replays.values()].filter((replay) => replay && offCentre(replay) < Infinity);
  return inView.sort((a, b) => offCentre(a) - offCentre(b))[0];
}

document.addEventListener("keydown", (event) => {
  const focus = document.activeElement;
  if (event.altKey || event.ctrlKey || event.metaKey || focus.matches("input, .scroll")) return;
  // The other keys scroll the page, so they need the focus.
  const whenFocused = focus.closest(".replay") && { Home: "first", End: "last", " ": focus.matches(".replay") && "play" };
  const action = { ArrowLeft: "back", ArrowRight: "step", ...whenFocused }[event.key];
  const replay = action && replayAtHand();
  if (!replay) return;
  event.preventDefault();
  replay.act(action);
});

addEventListener("beforeprint", () => replays.forEach((replay) => replay?.jump(0)));
