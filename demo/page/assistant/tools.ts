// What the chat may do with the home.
import { tool } from "pipit-agent";
import { count } from "../shell/view.js";
import { DEGREES, type Home, ROOMS, type Room } from "./home.js";

export interface Field {
  type: "string" | "integer" | "array";
  items?: Field;
  minItems?: number;
  enum?: readonly string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  default?: number;
  description?: string;
}

const takes = (properties: Record<string, Field>) => ({
  type: "object",
  properties,
  required: Object.keys(properties).filter((name) => properties[name]?.default === undefined),
});
const MINUTES: Field = { type: "integer", minimum: 1, maximum: 600 };
const ITEM: Field = { type: "string", minLength: 1, description: "What to buy." };
const inWords = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
const NO_TIMER = "No timer is running.";
const EMPTY_LIST = "The list is empty.";

function timeLeft(seconds: number): string {
  const parts = { hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 };
  const said = Object.entries(parts).flatMap(([unit, number]) => (number > 0 ? count(number, unit) : []));
  return `The timer has ${inWords(said)} left.`;
}

export function homeTools(home: Home) {
  return {
    switch_lights: tool<{ room: Room | "all"; power: "on" | "off" }>({
      description: "Turn the lights on or off, in one room or in all.",
      readOnly: false,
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
      readOnly: false,
      inputSchema: takes({ degrees: { type: "integer", ...DEGREES } }),
      execute({ degrees }) {
        home.change({ degrees });
        return `The heating is set to ${degrees} °C.`;
      },
    }),
    change_heating: tool<{ direction: "warmer" | "cooler"; degrees?: number }>({
      description: "Make the house warmer or cooler than it is now.",
      readOnly: false,
      inputSchema: takes({
        direction: { type: "string", enum: ["warmer", "cooler"] },
        degrees: { type: "integer", minimum: 1, maximum: 10, default: 1, description: "By how many degrees." },
      }),
      execute({ direction, degrees = 1 }) {
        const before = home.state.degrees;
        home.warm(direction === "warmer" ? degrees : -degrees);
        const after = home.state.degrees;
        if (after === before) return `The heating is at ${after} °C, and goes no ${direction}.`;
        return `The heating went from ${before} to ${after} °C.`;
      },
    }),
    set_door: tool<{ state: "locked" | "unlocked" }>({
      description: "Lock or unlock the front door.",
      readOnly: false,
      inputSchema: takes({ state: { type: "string", enum: ["locked", "unlocked"] } }),
      execute({ state }) {
        home.change({ locked: state === "locked" });
        return `The front door is ${state}.`;
      },
    }),
    start_timer: tool<{ minutes: number }>({
      description: "Start a countdown timer.",
      readOnly: false,
      inputSchema: takes({ minutes: MINUTES }),
      execute({ minutes }) {
        home.setTimer(minutes * 60);
        return `The timer is set for ${count(minutes, "minute")}.`;
      },
    }),
    extend_timer: tool<{ minutes: number }>({
      description: "Add more time to the timer that is running.",
      readOnly: false,
      inputSchema: takes({ minutes: MINUTES }),
      execute({ minutes }) {
        if (home.secondsLeft === undefined) return NO_TIMER;
        const seconds = Math.max(home.secondsLeft, 0) + minutes * 60;
        home.setTimer(seconds);
        return timeLeft(seconds);
      },
    }),
    cancel_timer: tool({
      description: "Stop the timer.",
      readOnly: false,
      inputSchema: takes({}),
      execute() {
        if (home.secondsLeft === undefined) return NO_TIMER;
        home.change({ timerEnd: null });
        return "The timer is off.";
      },
    }),
    check_timer: tool({
      description: "Tell how long is left on the timer.",
      readOnly: true,
      inputSchema: takes({}),
      execute() {
        const seconds = home.secondsLeft;
        if (seconds === undefined) return NO_TIMER;
        return seconds > 0 ? timeLeft(seconds) : "The time is up.";
      },
    }),
    add_to_list: tool<{ items: string[] }>({
      description: "Add items to the shopping list.",
      readOnly: false,
      inputSchema: takes({ items: { type: "array", items: ITEM, minItems: 1 } }),
      execute({ items }) {
        const names = items.map((item) => item.trim()).filter(Boolean);
        const added = names.filter((name) => home.list(name));
        const known = names.filter((name) => !added.includes(name));
        const sentences = [
          added.length > 0 && `Added ${inWords(added)} to the list.`,
          known.length > 0 && `The list already has ${inWords(known)}.`,
        ];
        return sentences.filter(Boolean).join(" ") || "An item needs a name, so nothing was added.";
      },
    }),
    remove_from_list: tool<{ item: string }>({
      description: "Take an item off the shopping list.",
      readOnly: false,
      inputSchema: takes({ item: ITEM }),
      records: { item: () => home.state.list },
      execute({ item }) {
        const listed = home.find(item);
        if (!listed) return `The list has no ${item}.`;
        home.unlist(listed);
        return `Took ${listed} off the list.`;
      },
    }),
    clear_list: tool({
      description: "Empty the whole shopping list.",
      readOnly: false,
      inputSchema: takes({}),
      needsApproval: true,
      execute() {
        home.change({ list: [] });
        return EMPTY_LIST;
      },
    }),
    show_list: tool({
      description: "Show what is on the shopping list.",
      readOnly: true,
      inputSchema: takes({}),
      execute: () => home.state.list,
      reply: ({ output }) => (output.length > 0 ? ["On the list:", ...output].join("\n- ") : EMPTY_LIST),
    }),
    report_status: tool({
      description: "Tell the state of the lights, heating, door and shopping list.",
      readOnly: true,
      inputSchema: takes({}),
      execute() {
        const { lit, degrees, locked, list } = home.state;
        return [
          lit.length > 0 ? `Lights are on in the ${inWords(lit)}.` : "All the lights are off.",
          `The heating is at ${degrees} °C, and the front door is ${locked ? "locked" : "unlocked"}.`,
          list.length > 0 ? `The list has ${inWords(list)}.` : EMPTY_LIST,
        ].join(" ");
      },
    }),
  };
}
