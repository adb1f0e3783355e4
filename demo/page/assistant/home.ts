// The app that the chat controls: its state, and the tools that change it.
import { tool } from "pipit-agent";
import { Saved } from "../shell/saved.js";
import { count } from "../shell/view.js";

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

  change(part: Partial<HomeState>): void {
    this.#saved.value = { ...this.state, ...part };
    this.onChange();
  }

  light(rooms: readonly Room[], on: boolean): void {
    this.change({ lit: ROOMS.filter((room) => (rooms.includes(room) ? on : this.state.lit.includes(room))) });
  }

  find(item: string): string | undefined {
    return this.state.list.find((listed) => listed.toLowerCase() === item.toLowerCase());
  }

  unlist(item: string): void {
    this.change({ list: this.state.list.filter((listed) => listed !== item) });
  }
}

export interface Field {
  type: "string" | "integer";
  enum?: readonly string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  description?: string;
}

const takes = (properties: Record<string, Field>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});
const ITEM: Field = { type: "string", minLength: 1, description: "What to buy." };
const inWords = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

export function homeTools(home: Home) {
  return {
    switch_lights: tool<{ room: Room | "all"; power: "on" | "off" }>({
      description: "Turn the lights on or off, in one room or in all.",
      inputSchema: takes({
        room: { type: "string", enum: [...ROOMS, "all"] },
        power: { type: "string", enum: ["on", "off"] },
      }),
      execute({ room, power }) {
        home.light(room === "all" ? ROOMS : [room], power === "on");
        return room === "all" ? `All the lights are ${power}.` : `The ${room} light is ${power}.`;
      },
    }),
    set_heating: tool<{ degrees: number }>({
      description: "Set the temperature of the house, in degrees Celsius.",
      inputSchema: takes({ degrees: { type: "integer", ...DEGREES } }),
      execute({ degrees }) {
        home.change({ degrees });
        return `The heating is set to ${degrees} °C.`;
      },
    }),
    set_door: tool<{ state: "locked" | "unlocked" }>({
      description: "Lock or unlock the front door.",
      inputSchema: takes({ state: { type: "string", enum: ["locked", "unlocked"] } }),
      execute({ state }) {
        home.change({ locked: state === "locked" });
        return `The front door is ${state}.`;
      },
    }),
    start_timer: tool<{ minutes: number }>({
      description: "Start a countdown timer.",
      inputSchema: takes({ minutes: { type: "integer", minimum: 1, maximum: 600 } }),
      execute({ minutes }) {
        home.change({ timerEnd: Date.now() + minutes * 60_000 });
        return `The timer is set for ${count(minutes, "minute")}.`;
      },
    }),
    cancel_timer: tool({
      description: "Stop the timer.",
      inputSchema: takes({}),
      execute() {
        home.change({ timerEnd: null });
        return "The timer is off.";
      },
    }),
    add_to_list: tool<{ item: string }>({
      description: "Add an item to the shopping list.",
      inputSchema: takes({ item: ITEM }),
      execute({ item }) {
        if (home.find(item)) return `The list already has ${item}.`;
        home.change({ list: [...home.state.list, item] });
        return `Added ${item} to the list.`;
      },
    }),
    remove_from_list: tool<{ item: string }>({
      description: "Take an item off the shopping list.",
      inputSchema: takes({ item: ITEM }),
      execute({ item }) {
        const listed = home.find(item);
        if (!listed) return `The list has no ${item}.`;
        home.unlist(listed);
        return `Took ${listed} off the list.`;
      },
    }),
    report_status: tool({
      description: "Tell the state of the lights, heating, door and shopping list.",
      inputSchema: takes({}),
      execute() {
        const { lit, degrees, locked, list } = home.state;
        return [
          lit.length > 0 ? `Lights are on in the ${inWords(lit)}.` : "All the lights are off.",
          `The heating is at ${degrees} °C, and the front door is ${locked ? "locked" : "unlocked"}.`,
          list.length > 0 ? `The list has ${inWords(list)}.` : "The list is empty.",
        ].join(" ");
      },
    }),
  };
}
