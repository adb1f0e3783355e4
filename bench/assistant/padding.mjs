// Makes an app larger, with seeded tools and records that no request is about. It runs in Node and in the page.

const EXAMPLES_A_TOOL = 3;
const words = (text) => text.split(/,\s*/);

const THINGS =
  words(`invoice, shipment, pallet, warranty, webhook, certificate, badge, forklift, survey, coupon, campaign,
  contract, vendor, audit, licence, backup, firewall rule, purchase order, timesheet, job posting, parking permit, locker,
  incident, lab sample, blueprint, greenhouse, exhibit, donation, grant, patent, tender, quote, refund claim, dataset,
  dashboard, press release, banner, kiosk, turbine, work order, inspection, container, customs form, lease, policy,
  scholarship, transcript, trophy, berth, runway slot, drone, sensor, vending machine, uniform, training course, glossary,
  translation, manuscript, storyboard, prototype, feature flag, API key, domain name, mailing list, gift voucher, price list,
  tax code, cost centre, fire drill, visitor pass, meter reading, spare part, safety sheet, floor plan, recall notice`);
const GIVEN_NAMES = words(`Amara, Bruno, Carmen, Dmitri, Elif, Farid, Greta, Hiro, Ines, Jonas, Kavya, Lars, Mei, Nadia,
  Omar, Paloma, Quentin, Rosa, Stefan, Tariq, Ursula, Viktor, Wanda, Ximena, Yusuf, Zofia, Anders, Beatriz, Cyrus, Dalia`);
const SURNAMES =
  words(`Abbott, Banerjee, Castillo, Dubois, Eriksen, Fontaine, Gallagher, Haddad, Ivanov, Jansen, Kowalski,
  Lindqvist, Moreau, Nakamura, Oyelaran, Petrov, Quigley, Rossi, Schneider, Tanaka, Underhill, Vargas, Whitlock, Xiang,
  Yilmaz, Zeller, Ashworth, Brandt, Conti, Delgado, Engel, Fischer, Grimaldi, Horvath, Iqbal, Jovanovic, Keane, Lombardi`);
const PLACES = words(`Aberdeen, Bergen, Cordoba, Dresden, Eugene, Fresno, Ghent, Halifax, Izmir, Jaipur, Krakow, Lille,
  Malmo, Nantes, Osaka, Perth, Quito, Riga, Salerno, Tucson, Utrecht, Verona, Winnipeg, Yokohama, Zagreb`);
const TRADES = words("Logistics, Supplies, Partners, Foundry, Textiles, Bakery, Optics, Timber, Marine, Ceramics");
const CHORES = words("Review, Approve, Archive, Inspect, Draft, Sign, Label, Scan, Print, Reconcile");
const QUALITIES = words(
  "annual, northern, spare, revised, pilot, legacy, shared, interim, coastal, premium, basic, joint",
);

/** Gives a function that picks from a list. */
function picker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

const range = (least, most) => Array.from({ length: most - least + 1 }, (_, step) => least + step);
const person = (pick) => `${pick(GIVEN_NAMES)} ${pick(SURNAMES)}`;
const day = (pick) => `2028-${[range(1, 12), range(1, 28)].map((some) => `0${pick(some)}`.slice(-2)).join("-")}`;
const oneOf = (description, list) => [{ type: "string", description, enum: list }, (pick) => pick(list)];

/** Each is a schema, and a way to draw a value. */
const PARAMETERS = {
  reference: [{ type: "integer", description: "Its reference number.", minimum: 1 }, (pick) => pick(range(100, 999))],
  copies: [{ type: "integer", description: "How many.", minimum: 1, maximum: 50 }, (pick) => pick(range(2, 50))],
  owner: [{ type: "string", description: "The full name of the person in charge." }, person],
  site: [{ type: "string", description: "The city of the branch." }, (pick) => pick(PLACES)],
  until: [{ type: "string", format: "date", description: "The last valid day." }, day],
  stage: oneOf("Where it stands.", ["draft", "submitted", "approved", "rejected"]),
  format: oneOf("The type of file.", ["pdf", "csv", "xml"]),
};

/** A verb, its description, and requests whose braces name its parameters. */
const OPERATIONS = [
  ["register", "Registers a new % at a branch.", "register a % in {site}", "new % for {site}", "{site} needs a %"],
  ["inspect", "Returns the details of a %.", "show % {reference}", "details of % {reference}", "open % {reference}"],
  ["archive", "Moves a % to the archive.", "archive % {reference}", "retire % {reference}", "shelve % {reference}"],
  ["assign", "Puts a person in charge of a %.", "give % {reference} to {owner}", "{owner} takes over % {reference}"],
  ["extend", "Extends the validity of a %.", "extend % {reference} to {until}", "keep % {reference} until {until}"],
  ["count", "Counts the % entries at a stage.", "how many % entries are {stage}", "count each {stage} %"],
  ["export", "Exports a % as a file.", "export % {reference} as {format}", "I need a {format} of % {reference}"],
  ["duplicate", "Makes copies of a %.", "make {copies} copies of % {reference}", "clone % {reference} {copies} times"],
];

function makeTool(thing, [verb, description, ...requests], pick) {
  const name = `${verb}_${thing.toLowerCase().replaceAll(" ", "_")}_entry`;
  const required = [...requests[0].matchAll(/\{(\w+)\}/g)].map(([, key]) => key);
  const eachParameter = (partOf) => Object.fromEntries(required.map((key) => [key, partOf(PARAMETERS[key])]));
  const examples = range(0, EXAMPLES_A_TOOL - 1).map((place) => {
    const args = eachParameter(([, draw]) => draw(pick));
    const said = requests[place] ?? `could you ${requests[0]}`;
    return { prompt: said.replace("%", thing).replace(/\{(\w+)\}/g, (_, key) => args[key]), tool: name, args };
  });
  const parameters = { type: "object", properties: eachParameter(([schema]) => schema), required };
  return { tool: { name, description: description.replace("%", thing), parameters }, examples };
}

/** `own` at even steps among `others`, so that nothing gains from looking at the start or the end first. */
function spread(own, others) {
  const step = others.length / own.length;
  return own.flatMap((item, place) => {
    const share = others.slice(Math.round(place * step), Math.round((place + 1) * step));
    return share.toSpliced(share.length >> 1, 0, item);
  });
}

/** The app's tools among others, `count` in all, and examples for those others. */
export function padTools(tools, count = 0) {
  const pick = picker(1);
  const made = THINGS.flatMap((thing) => OPERATIONS.map((operation) => makeTool(thing, operation, pick)));
  const others = made.slice(0, Math.max(count - tools.length, 0));
  const definitions = others.map(({ tool }) => tool);
  return { tools: spread(tools, definitions), examples: others.flatMap(({ examples }) => examples) };
}

const LABELS = [
  (pick) => `${pick(GIVEN_NAMES)} ${pick(SURNAMES)}-${pick(SURNAMES)}`,
  (pick) => `${pick(SURNAMES)} ${pick(TRADES)} of ${pick(PLACES)}`,
  (pick) => `${pick(CHORES)} the ${pick(QUALITIES)} ${pick(THINGS)}`,
  (pick) => `${pick(PLACES)} ${pick(QUALITIES)} ${pick(THINGS)}`,
];
const DETAILS = [day, person, (pick) => pick(PLACES), () => undefined];

/** A list's records among others with labels of their own, `count` in all. */
export function padRecords(records, count = 0) {
  if (count <= records.length || records.length === 0) return records;
  const pick = picker(2);
  const labels = new Set();
  while (labels.size < count - records.length) labels.add(pick(LABELS)(pick));
  const valueAt = (place) => (typeof records[0].value === "number" ? 1_000_000 + place : `x${place}`);
  const others = [...labels].map((label, place) => ({ value: valueAt(place), label, detail: pick(DETAILS)(pick) }));
  return spread(records, others);
}
