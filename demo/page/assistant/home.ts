// The state of the app that the chat controls.
import { Saved } from "../shell/saved.js";

export const ROOMS = ["bedroom", "study", "living room", "kitchen"] as const;
export type Room = (typeof ROOMS)[number];
export const DEGREES = { minimum: 10, maximum: 30 };

export interface HomeState {
  lit: Room[];
  degrees: number;
  locked: boolean;
  /** When the timer ends, in milliseconds since 1970. */
  timerEnd: number | null;
  list: string[];
}

const START: HomeState = {
  lit: ["living room"],
  degrees: 19,
  locked: false,
  timerEnd: null,
  list: ["bread", "lemons"],
};

export class Home {
  readonly #saved: Saved<HomeState>;

  constructor(private readonly onChange: () => void) {
    this.#saved = new Saved("home", START, onChange);
  }

  get state(): HomeState {
    return this.#saved.value;
  }

  /** Zero or less once the timer has run out, and undefined when there is none. */
  get secondsLeft(): number | undefined {
    const { timerEnd } = this.state;
    return timerEnd === null ? undefined : Math.ceil((timerEnd - Date.now()) / 1000);
  }

  change(part: Partial<HomeState>): void {
    this.#saved.value = { ...this.state, ...part };
    this.onChange();
  }

  light(rooms: readonly Room[], on: boolean): void {
    this.change({ lit: ROOMS.filter((room) => (rooms.includes(room) ? on : this.state.lit.includes(room))) });
  }

  /** Stops at the heating's limits. */
  warm(by: number): void {
    this.change({ degrees: Math.min(Math.max(this.state.degrees + by, DEGREES.minimum), DEGREES.maximum) });
  }

  setTimer(seconds: number): void {
    this.change({ timerEnd: Date.now() + seconds * 1000 });
  }

  find(item: string): string | undefined {
    return this.state.list.find((listed) => listed.toLowerCase() === item.toLowerCase());
  }

  /** False if the list has it already. */
  list(item: string): boolean {
    if (this.find(item)) return false;
    this.change({ list: [...this.state.list, item] });
    return true;
  }

  unlist(item: string): void {
    this.change({ list: this.state.list.filter((listed) => listed !== item) });
  }
}
