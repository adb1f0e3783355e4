// The home, drawn. Everything that the chat can do can also be done by hand.
import { html, nothing } from "lit";
import { iconButton } from "../shell/view.js";
import { type Home, ROOMS, type Room } from "./home.js";

/** Line drawings on a grid of 200 by 120, with the floor at the bottom. */
const FURNITURE: Record<Room, string> = {
  bedroom:
    "M26 120V78m0 30h108v12m0-12v-4a12 12 0 0 0-12-12H26m8 0v-3a6 6 0 0 1 6-6h14a6 6 0 0 1 6 6v3m8 0v16" +
    "M150 120V98h26v22m-26-12h26M144 36h36v38h-36zm18 0v38m-18-19h36",
  study:
    "M54 120V90h100v30m-30-30v20h30m-18-10h6M74 60h38v23H74zm19 23v7M142 58h42m-37 0V45m6 13V47m7 11 4-12" +
    "M24 120l-3-15h18l-3 15m-6-15V90m0 8c-8-2-10-8-10-14 8 2 10 8 10 14m0-6c6-2 9-7 9-12-7 2-9 7-9 12",
  "living room":
    "M50 96V84a8 8 0 0 1 8-8h84a8 8 0 0 1 8 8v12M40 114v-12a6 6 0 0 1 12 0v2h96v-2a6 6 0 0 1 12 0v12zm10 0v6m100-6v6" +
    "M100 76v28M144 34h36v28h-36zm4 22 9-10 7 7 5-4 7 7",
  kitchen:
    "M20 120V88h110v32M57 88v32m37-32v32M50 97v6m14-6v6m37-6h22v15h-22zM34 88V78a5 5 0 0 1 10 0m58 10v-9h20v9m-24-9h28" +
    "M142 120V54a4 4 0 0 1 4-4h28a4 4 0 0 1 4 4v66m-36-44h36m-29-14v8m0 13v12",
};

export function houseView(home: Home) {
  return html`
    <div class="house">
      <svg class="roof" viewBox="0 0 400 64" aria-hidden="true">
        <path d="M300 40V10h24v36z" /><path d="M2 64 200 2l198 62z" /><circle cx="200" cy="38" r="9" />
      </svg>
      <div class="rooms">${ROOMS.map((room) => roomView(home, room))}</div>
    </div>
    <div class="tiles">${heatingTile(home)} ${doorTile(home)} ${timerTile(home)} ${listTile(home)}</div>
  `;
}

function roomView(home: Home, room: Room) {
  const isLit = home.state.lit.includes(room);
  return html`
    <button class="room" aria-label="${room} light" aria-pressed=${isLit} @click=${() => home.light([room], !isLit)}>
      <svg viewBox="0 0 200 120" aria-hidden="true">
        <path class="beam" d="M89 28h22l66 92H23z" />
        <path d=${FURNITURE[room]} /><path class="lamp" d="M100 0v16m-12 12a12 12 0 0 1 24 0z" />
      </svg>
      <span>${room}</span>
    </button>
  `;
}

function heatingTile(home: Home) {
  const { degrees } = home.state;
  return html`
    <div class="tile heating">
      <h3>Heating</h3>
      <p class="reading">${degrees}°</p>
      ${iconButton("minus", "Cooler", () => home.warm(-1))}${iconButton("plus", "Warmer", () => home.warm(1))}
    </div>
  `;
}

function doorTile(home: Home) {
  const { locked } = home.state;
  return html`
    <div class="tile door ${locked ? "active" : ""}">
      <h3>Front door</h3>
      <p class="reading">${locked ? "Locked" : "Unlocked"}</p>
      ${iconButton(locked ? "locked" : "unlocked", locked ? "Unlock the door" : "Lock the door", () => home.change({ locked: !locked }))}
    </div>
  `;
}

function timerTile(home: Home) {
  const { timerEnd } = home.state;
  const seconds = home.secondsLeft ?? 0;
  const left = seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "Time's up";
  return html`
    <div class="tile timer ${timerEnd ? "active" : ""}">
      <h3>Timer</h3>
      <p class="reading">${timerEnd ? left : "Off"}</p>
      ${timerEnd ? iconButton("close", "Cancel the timer", () => home.change({ timerEnd: null })) : nothing}
    </div>
  `;
}

function listTile(home: Home) {
  const { list } = home.state;
  const item = (name: string) =>
    html`<li>${name}${iconButton("close", `Remove ${name}`, () => home.unlist(name))}</li>`;
  return html`
    <div class="tile list">
      <h3>Shopping list</h3>
      ${list.length > 0 ? html`<ul>${list.map(item)}</ul>` : html`<p class="muted">Nothing to buy.</p>`}
    </div>
  `;
}
