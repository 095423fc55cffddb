// Watching any player, and playing against it.
import { Champion } from "./champion.js";
import { choice, players, problem } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { App } from "./types.js" */

export class Play {
  title = "Play";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.champion = new Champion(app, "preset:champion");
  }

  get showsGame() {
    return this.champion.isOnStage;
  }

  async enter() {
    await this.app.listRuns();
    // The first player is a preset, whose name is plain unless a run hides it.
    const names = players(this.app).map(([name]) => name);
    const { player } = this.champion;
    await this.choose(names.includes(player) ? player : player.replace("preset:", ""));
  }

  leave() {
    this.champion.leave();
    this.champion.isOnStage = false;
  }

  otherPieces() {
    return this.champion.otherPieces();
  }

  /** @param {string} player */
  choose(player) {
    this.champion.leave();
    this.champion = Object.assign(new Champion(this.app, player), { label: player });
    return location.hash === "#play" ? this.champion.play() : null;
  }

  view() {
    const { player, problem: refusal } = this.champion;
    const preset = this.app.setup.presets.find(({ name }) => name === player);
    return html`<h1>Watch a player, or play against it</h1>
      <div class="controls bottom">
        ${choice("Player", players(this.app), player, (name) => this.choose(name))}
        <p class="remark">${preset?.description}</p>
      </div>
      ${problem(refusal)}`;
  }
}
