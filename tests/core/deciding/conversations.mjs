// What record.mjs plays to the real model. deciding_test.cpp says what must come of each.
const object = (properties, ...optional) => ({
  type: "object",
  properties,
  required: Object.keys(properties).filter((name) => !optional.includes(name)),
});
const text = { type: "string" };
const door = object({ door: { enum: ["front", "back"] } });
const room = { enum: ["kitchen", "bedroom", "hall"] };
const percent = { type: "integer", minimum: 0, maximum: 100 };
const when = { type: "string", description: "Local time, as YYYY-MM-DDTHH:MM" };
const list = (entries) => () => entries.map(([value, label, detail]) => ({ value, label, detail }));
const tasks = list([
  ["t1", "Book the dentist"],
  ["t2", "Renew gym membership"],
  ["t3", "Write the sales report"],
  ["t4", "Submit the expense report"],
]);
const events = list([
  ["e1", "Call with Marcus", "2027-01-12T15:00"],
  ["e2", "Yoga", "2027-01-08T08:00"],
]);
const products = list([
  ["p1", "Blue mug"],
  ["p2", "Teapot"],
  ["p3", "Red pen"],
]);
const tool = (description, inputSchema, records) => ({ description, inputSchema, records, execute: () => "ok" });

export const APPS = {
  home: {
    unlock_door: tool("Unlock a door.", door),
    lock_door: tool("Lock a door.", door),
    door_status: tool("Check whether a door is locked.", door),
    switch_light: tool("Turn a room's light on or off.", object({ room, on: { type: "boolean" } })),
    set_volume: tool("Set the speaker volume.", object({ level: percent })),
    set_timer: tool("Set a timer.", object({ minutes: { type: "number" } })),
    set_freezer: tool(
      "Set the freezer temperature.",
      object({ celsius: { type: "integer", minimum: -30, maximum: 5 } }),
    ),
    pause_music: tool("Pause the music.", object({ speaker: text }), { speaker: list([["s1", "Soundbar"]]) }),
  },
  shop: {
    add_to_cart: tool(
      "Add a product to the cart.",
      object({ product: text, quantity: { type: "integer" } }, "quantity"),
      {
        product: products,
      },
    ),
    set_card_frozen: tool("Freeze or unfreeze the payment card.", object({ frozen: { type: "boolean" } })),
    track_order: tool("Look up where an order is.", object({ order_number: text })),
    pay: tool("Pay someone.", object({ payee: text, amount: { type: "number" } }), {
      payee: list([
        ["a1", "Ines"],
        ["a2", "Tomas"],
      ]),
    }),
  },
  planner: {
    add_task: tool("Add a task.", object({ title: text, due: { type: "string", format: "date" } }, "due")),
    delete_task: tool("Delete a task.", object({ id: text }), { id: tasks }),
    get_task: tool("Show the details of a task.", object({ id: text }), { id: tasks }),
    add_event: tool("Add an event to the calendar.", object({ title: text, start: when })),
    move_event: tool("Move an event to another time.", object({ id: text, start: when }), { id: events }),
  },
};

export const CONVERSATIONS = {
  home: [
    ["is the front door unlocked?"],
    ["is the hall light on?"],
    ["make sure you don't unlock the door"],
    ["open the window"],
    ["unlock my phone"],
    ["unlock the shed door"],
    ["cancel the 10 minute timer"],
    ["volume up by 10"],
    ["unlock the back door tomorrow at 8"],
    ["turn off every light but the kitchen"],
    ["set the volume to 150", "80"],
    ["set the volume to -5"],
    ["set the oven to 200"],
    ["set a 2 hour timer"],
    ["timer for three quarters of an hour"],
    ["set the freezer to 12 below zero"],
    ["pause the music"],
    ["turn on the TV"],
    ["lock the front door and turn off the hall light"],
    ["turn on the bedroom and kitchen lights"],
    ["bedroom light on", "turn it off", "and the kitchen too"],
    ["lock the door", "never mind", "the back one"],
    ["lock the back door and order me a pizza"],
  ],
  shop: [
    ["add the blue mug to my cart", "did that work?", "now check out"],
    ["remove the blue mug"],
    ["add 5 mugs", "add the teapot"],
    ["add a green pen"],
    ["add the teapot and a saucer to my cart"],
    ["where is my order?", "48213"],
    ["pay Ines .75"],
    ["pay Gustav 20"],
    ["pay Ines 42 and 50"],
    ["lock my card"],
    ["unlock my card"],
  ],
  planner: [
    ["what would happen if I deleted the dentist task?"],
    ["delete a task", "the gym one"],
    ["delete the report task", "the expense one"],
    ["get rid of the gym task"],
    ["show me the dentist task", "delete it"],
    ["show me the gym task", "delete the passport task"],
    ["move yoga an hour later"],
    ["add a task to water the lawn every Friday"],
    ["show me the sales report task", "delete that attachment"],
    ['add a task called "call Ana and then the bank"'],
    ["add a task to pay rent tomorrow"],
    ["add a call with Marcus to my calendar next Tuesday at 3", "yes", "make that 4pm"],
  ],
};
