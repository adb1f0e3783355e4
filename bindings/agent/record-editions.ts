// Long lists of records seldom change between requests, and cost far more to send and index than to compare.
import type { LiveRecord, RecordList } from "../effects/actions.js";

const LONG_LIST = 200;
const EDITIONS_KEPT = 8;

let latestEdition = 0;
/** The most recently used comes first. */
let recent: Required<RecordList>[] = [];

function areSame(known: LiveRecord[], records: LiveRecord[]): boolean {
  const isKnown = ({ value, label, detail }: LiveRecord, place: number) =>
    value === known[place]?.value && label === known[place].label && detail === known[place].detail;
  return known.length === records.length && records.every(isKnown);
}

/** What to tell a core that holds these editions. */
export function listFor(held: number[], records: LiveRecord[]): RecordList {
  if (records.length <= LONG_LIST) return { records };
  const list = recent.find((known) => areSame(known.records, records)) ?? { edition: ++latestEdition, records };
  recent = [list, ...recent.filter((known) => known !== list)].slice(0, EDITIONS_KEPT);
  return held.includes(list.edition) ? { edition: list.edition } : list;
}
