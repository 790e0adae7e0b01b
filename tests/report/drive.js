// Appended to a report by browser.rs. Works each replay as a reader would, and logs what it sees.

addEventListener("securitypolicyviolation", (event) => console.error(`blocked ${event.blockedURI}`));

addEventListener("load", async () => {
  document.head.insertAdjacentHTML("beforeend", "<style>* { transition: none !important }</style>");
  const say = (what, value) => console.log(`seen ${what}: ${value}`);
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const click = (search, action) => search.querySelector(`[data-do="${action}"]`).click();
  // The tiles in the order in which they stand on the screen, each green one with a star.
  const tiles = (search) => {
    const placed = [...search.querySelectorAll(".replay :is(i, b)")].map((tile) => [tile, tile.getBoundingClientRect()]);
    placed.sort(([, a], [, b]) => Math.round(a.top - b.top) || a.left - b.left);
    const isGreen = (tile) => (([red, green]) => +green > +red)(getComputedStyle(tile).backgroundColor.match(/\d+/g));
    return placed.map(([tile]) => tile.textContent + (isGreen(tile) ? "*" : "")).join(" ");
  };
  const [short, long, ownGoal] = document.querySelectorAll(".search");

  say("title", document.querySelector("h1").textContent);
  say("name", short.querySelector("h3 span").textContent);
  say("start", tiles(short));
  click(short, "step");
  say("one step", `${tiles(short)} (${short.querySelector("figcaption").textContent})`);
  click(short, "back");
  say("back", tiles(short));
  short.querySelector(".replay").focus();
  for (let move = 0; move < 6; move++) press("ArrowRight");
  say("six arrows", tiles(short));
  press("Home");
  click(short, "play");
  await new Promise((done) => setTimeout(done, 5000));
  say("played", tiles(short));
  click(long, "last");
  say("long", `${tiles(long)} (${long.querySelector("figcaption").textContent.split(":")[0]})`);
  click(ownGoal, "last");
  say("own goal", tiles(ownGoal));
  say("requests", performance.getEntriesByType("resource").length);
  say("wider than the window", document.documentElement.scrollWidth > innerWidth);
});
