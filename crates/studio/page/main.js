// Shows the screen that the address names, and keeps it current.
import { find, findAll } from "../../lab/page/dom.js";
import { Stage } from "../../lab/page/stage.js";
import { attempt } from "./asking.js";
import { ask } from "./backend.js";
import { Features } from "./features.js";
import { Play } from "./play.js";
import { trouble } from "./problem.js";
import { Run } from "./run.js";
import { Runs } from "./runs.js";
import { Train } from "./train.js";
import { Tune } from "./tune.js";
import { render } from "./vendor/lit-html.js";

/** @import { App, Screen } from "./types.js" */

/** The milliseconds from one look at the back end's work to the next. Each look takes time from that work. */
const PAUSE = 1500;
/** The same while a screen has nothing to show yet. */
const SHORT_PAUSE = 150;

function showTrouble() {
  Object.assign(find("#trouble"), { hidden: !trouble.text, textContent: trouble.text });
}
trouble.addEventListener("change", showTrouble);
showTrouble();

/** @type {App} */
const app = {
  setup: await ask("setup"),
  runs: [],
  draft: new Map(),
  stage: new Stage(() => screen.otherPieces?.()),
  redraw() {
    render(screen.view(), find("#screen"));
    find("#game").hidden = !screen.showsGame;
  },
  async listRuns() {
    await attempt(async () => (app.runs = await ask("runs")));
    app.redraw();
  },
};

/** These keep what the user has chosen in them. @type {Record<string, Screen>} */
const SCREENS = {
  train: new Train(app),
  runs: new Runs(app),
  features: new Features(app),
  tune: new Tune(app),
  play: new Play(app),
};
let screen = SCREENS.train;

function follow() {
  const [[name, run] = ["train", ""]] = new URLSearchParams(location.hash.slice(1));
  const kind = name === "run" || Object.hasOwn(SCREENS, name) ? name : "train";
  screen.leave?.();
  screen = kind === "run" ? new Run(app, run) : SCREENS[kind];
  document.title = `${screen.title} - linesmith studio`;
  find("main").dataset.screen = kind;
  for (const link of findAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${kind === "run" ? "runs" : kind}` ? "page" : null;
  }
  // Nothing of the last screen's elements may be used again.
  render(null, find("#screen"));
  app.redraw();
  screen.enter?.();
  pollSoon();
}

let nextPoll = 0;

function pollSoon() {
  clearTimeout(nextPoll);
  nextPoll = window.setTimeout(poll, screen.isStarting ? SHORT_PAUSE : PAUSE);
}

async function poll() {
  try {
    await (document.hidden ? null : screen.poll?.());
  } finally {
    pollSoon();
  }
}

addEventListener("hashchange", () => {
  follow();
  scrollTo(0, 0);
  find("main").focus({ preventScroll: true });
});
// A file that misses its place would take the page's.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.preventDefault());
follow();
