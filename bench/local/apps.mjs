// Small apps with everyday requests. Tools, requests and labels are model-written and model-labelled.
// The "dev" apps were used for tuning, and the "test" apps were fixed before it.

const text = (description) => ({ type: "string", ...(description && { description }) });
const whole = (description) => ({ type: "integer", ...(description && { description }) });
const number = (description) => ({ type: "number", ...(description && { description }) });
const flag = (description) => ({ type: "boolean", ...(description && { description }) });
const oneOf = (...values) => ({ type: "string", enum: values });

/** A parameter whose name ends in "?" is optional. */
function tool(name, description, parameters = {}) {
  const names = Object.keys(parameters);
  const properties = Object.fromEntries(names.map((key) => [key.replace("?", ""), parameters[key]]));
  const required = names.filter((key) => !key.endsWith("?"));
  return { name, description, parameters: { type: "object", properties, required } };
}

// A request is [prompt, tool, args], or [prompt] when it should get no call. A list gives the accepted values,
// with "" when the argument may be left out.
const APPS = {
  dev: [
    {
      tools: [
        tool("set_light", "Set a room's light.", { room: text(), level: whole("Brightness, 0 to 100") }),
        tool("set_thermostat", "Change the target temperature.", { degrees: number() }),
        tool("lock_door", "Lock or unlock a door.", { door: oneOf("front", "back", "garage"), locked: flag() }),
        tool("get_weather", "Get the weather for a city.", { city: text() }),
      ],
      requests: [
        ["dim the kitchen to 30", "set_light", { room: "kitchen", level: 30 }],
        ["bedroom lights at 75 please", "set_light", { room: "bedroom", level: 75 }],
        ["turn off the light in the hall", "set_light", { room: "hall", level: 0 }],
        ["make it 21 degrees in here", "set_thermostat", { degrees: 21 }],
        ["set the heating to 19.5", "set_thermostat", { degrees: 19.5 }],
        ["lock the back door", "lock_door", { door: "back", locked: true }],
        ["unlock the garage", "lock_door", { door: "garage", locked: false }],
        ["is it raining in Oslo?", "get_weather", { city: "Oslo" }],
        ["What's the weather in New York?", "get_weather", { city: "New York" }],
        ["hello"],
        ["thanks, that's great"],
        ["who wrote Hamlet?"],
        ["order me a pizza"],
        ["what's the weather like?"],
        ["don't unlock the front door"],
      ],
    },
    {
      tools: [
        tool("add_todo", "Add an item to the to-do list.", { title: text(), "priority?": oneOf("low", "high") }),
        tool("list_todos", "Show all to-do items."),
        tool("delete_todo", "Delete a to-do item by its number.", { id: whole() }),
        tool("set_timer", "Start a countdown timer.", { minutes: whole("Length in minutes") }),
      ],
      requests: [
        ["add buy milk to my list", "add_todo", { title: "buy milk" }],
        ["remind me to call the dentist", "add_todo", { title: "call the dentist" }],
        ["new task: pay rent, high priority", "add_todo", { title: "pay rent", priority: "high" }],
        ["what's on my list?", "list_todos", {}],
        ["show my tasks", "list_todos", {}],
        ["remove item 4", "delete_todo", { id: 4 }],
        ["timer for ten minutes", "set_timer", { minutes: 10 }],
        ["wake me in 25 minutes", "set_timer", { minutes: 25 }],
        ["Hi there!"],
        ["how are you today?"],
        ["tell me a joke"],
        ["what is the capital of Peru?"],
        ["set a timer"],
      ],
    },
    {
      tools: [
        tool("searchProducts", "Search the catalogue.", { query: text("What to look for"), "maxPrice?": number() }),
        tool("addToCart", "Put a product in the shopping cart.", { product: text(), "quantity?": whole() }),
        tool("trackOrder", "Find where an order is.", { orderId: text() }),
        tool("setTheme", "Switch the site's colours.", { theme: oneOf("light", "dark") }),
      ],
      requests: [
        ["find running shoes under 80 dollars", "searchProducts", { query: "running shoes", maxPrice: 80 }],
        ["do you have wool socks?", "searchProducts", { query: "wool socks" }],
        ["add 3 candles to my cart", "addToCart", { product: ["candles", "candle"], quantity: 3 }],
        ["put the blue mug in my basket", "addToCart", { product: "blue mug", quantity: [1, ""] }],
        ["where is my order A-1042?", "trackOrder", { orderId: "A-1042" }],
        ["dark mode please", "setTheme", { theme: "dark" }],
        ["good morning"],
        ["who are you?"],
        ["write a poem about the sea"],
        ["bye"],
        ["where is my order?"],
      ],
    },
    {
      tools: [tool("get_status", "Report whether the server is up.")],
      requests: [
        ["Is the server up?", "get_status", {}],
        ["check the status", "get_status", {}],
        ["are we online?", "get_status", {}],
        ["hey"],
        ["what can you do?"],
        ["how tall is Everest?"],
        ["Привет!"],
      ],
    },
    {
      tools: [
        tool("send_email", "Send an email.", { to: text("Address"), subject: text() }),
        tool("add", "Add two numbers.", { a: number(), b: number() }),
        tool("translate", "Translate text.", { text: text(), language: text("Target language") }),
        tool("play_music", "Play music by an artist.", { artist: text() }),
        tool("set_volume", "Set the speaker volume.", { level: whole() }),
        tool("get_time", "Tell the current time."),
      ],
      requests: [
        ["email ops@example.com with the subject Outage", "send_email", { to: "ops@example.com", subject: "Outage" }],
        ["what is 17 plus 25?", "add", { a: 17, b: 25 }],
        ["how do you say good night in German?", "translate", { text: "good night", language: "German" }],
        ["put on some Miles Davis", "play_music", { artist: "Miles Davis" }],
        ["volume 7", "set_volume", { level: 7 }],
        ["what time is it?", "get_time", {}],
        ["Hello, how's it going?"],
        ["thank you"],
        ["book a flight to Rome"],
        ["I had a long day"],
        ["send an email"],
      ],
    },
  ],
  test: [
    {
      tools: [
        tool("create_event", "Put an event in the calendar.", { title: text(), day: text("Day of the week") }),
        tool("cancel_event", "Remove an event from the calendar.", { title: text() }),
        tool("show_agenda", "List today's events."),
        tool("convert_currency", "Convert money.", {
          amount: number(),
          from: oneOf("USD", "EUR", "GBP"),
          to: oneOf("USD", "EUR", "GBP"),
        }),
      ],
      requests: [
        ["schedule yoga on Friday", "create_event", { title: "yoga", day: "Friday" }],
        ["put team lunch in my calendar for Monday", "create_event", { title: "team lunch", day: "Monday" }],
        ["cancel the budget review", "cancel_event", { title: "budget review" }],
        ["what do I have today?", "show_agenda", {}],
        ["show my agenda", "show_agenda", {}],
        ["convert 50 EUR to USD", "convert_currency", { amount: 50, from: "EUR", to: "USD" }],
        ["how much is 20 pounds in euros?", "convert_currency", { amount: 20, from: "GBP", to: "EUR" }],
        ["Hello!"],
        ["nice, cheers"],
        ["why is the sky blue?"],
        ["call my mother"],
        ["do not cancel the budget review"],
      ],
    },
    {
      tools: [
        tool("set_font_size", "Change the size of the text.", { points: whole() }),
        tool("open_file", "Open a document.", { path: text() }),
        tool("replace_text", "Find and replace.", { find: text(), replacement: text() }),
        tool("undo", "Undo the last change."),
        tool("toggle_spellcheck", "Turn spell checking on or off.", { enabled: flag() }),
      ],
      requests: [
        ["make the font 14", "set_font_size", { points: 14 }],
        ["open notes/plan.md", "open_file", { path: "notes/plan.md" }],
        ["replace colour with color", "replace_text", { find: "colour", replacement: "color" }],
        ["undo that", "undo", {}],
        ["turn off spell check", "toggle_spellcheck", { enabled: false }],
        ["enable the spellchecker", "toggle_spellcheck", { enabled: true }],
        ["hi"],
        ["good evening, assistant"],
        ["what is the population of Kenya?"],
        ["you're very helpful"],
        ["change the font size"],
      ],
    },
    {
      tools: [
        tool("get_stock_price", "Look up a share's price.", { symbol: text("Ticker symbol") }),
        tool("book_table", "Reserve a table.", { restaurant: text(), guests: whole(), "outdoors?": flag() }),
        tool("get_directions", "Plan a route.", { destination: text(), "mode?": oneOf("walk", "drive", "bike") }),
        tool("roll_dice", "Roll a die.", { "sides?": whole() }),
      ],
      requests: [
        ["how is MSFT trading?", "get_stock_price", { symbol: "MSFT" }],
        ["price of AAPL stock", "get_stock_price", { symbol: "AAPL" }],
        ["table for four at Blue Door", "book_table", { restaurant: "Blue Door", guests: 4 }],
        ["book Olive Tree for 2, outdoors", "book_table", { restaurant: "Olive Tree", guests: 2, outdoors: true }],
        ["how do I get to Central Station?", "get_directions", { destination: "Central Station" }],
        ["directions to the museum by bike", "get_directions", { destination: ["the museum", "museum"], mode: "bike" }],
        ["roll a 20 sided die", "roll_dice", { sides: 20 }],
        ["roll the dice", "roll_dice", { sides: [6, ""] }],
        ["Hey, what's up?"],
        ["goodbye"],
        ["explain photosynthesis"],
        ["turn on the radio"],
        ["你好"],
      ],
    },
  ],
};

/** The cases of "dev" or "test", in the shape of BFCL's. */
export function appCases(half) {
  return APPS[half].flatMap(({ tools, requests }) =>
    requests.map(([prompt, name, args]) => ({
      id: prompt,
      category: name ? "app request" : "app, no call",
      prompt,
      tools,
      answer: name
        ? { tool: name, args: Object.fromEntries(Object.entries(args).map(([key, value]) => [key, [value].flat()])) }
        : null,
    })),
  );
}
