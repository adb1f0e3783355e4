// The pipeline's account of one request, in a visitor's words.
import { html, nothing } from "lit";
import type { ExplainedDraft, Explanation, Origin, PartKind } from "pipit-agent";

const MAX_ALTERNATIVES = 3;
const VERDICTS = { act: "Act", ask: "Ask", decline: "No action" };
const KINDS: Partial<Record<PartKind, string>> = { chat: "small talk" };
const ORIGINS: Record<Origin, string> = {
  message: "said in this message",
  "open-call": "said in an earlier message",
  "previous-call": "kept from the last call",
  record: "one of the app's records",
  context: "from the app's context",
  result: "from the last result",
  default: "the default",
  example: "taught by an example",
  implied: "implied",
};
/** "#" stands for the parameter. */
const DOUBTS: Record<NonNullable<ExplainedDraft["doubt"]>, string> = {
  missing: "It has no value for #.",
  "lacks-time": "It has no time of day for #.",
  ambiguous: "Several values fit #.",
  "out-of-range": "The value for # is out of range.",
  invalid: "The values do not fit the tool.",
  "too-many": "That would be too many calls.",
  unused: "The call would leave out something that was said.",
};

/** Rounded down, so that a figure under a bar never shows as reaching it. */
const percent = (probability: number) => `${Math.floor(probability * 100 + 1e-4)}%`;

export function explanationView({ parts, mentions, alternatives, draft, choice }: Explanation) {
  const part = ({ text, kind, probability }: Explanation["parts"][number]) =>
    html`<li class="row apart"><span>${marked(text, mentions)}</span><span class="muted figures">${KINDS[kind] ?? kind} ${percent(probability)}</span></li>`;
  const alternative = ({ tool, probability }: Explanation["alternatives"][number]) =>
    html`<li><code>${tool}</code><progress aria-hidden="true" value=${probability}></progress><span class="figures">${percent(probability)}</span></li>`;
  return html`
    <dl class="explanation">
      <dt>Read</dt>
      <dd><ul class="read">${parts.map(part)}</ul></dd>
      ${alternatives.length > 0 ? html`<dt>Tools</dt><dd><ol class="alternatives">${alternatives.slice(0, MAX_ALTERNATIVES).map(alternative)}</ol></dd>` : nothing}
      ${draft ? valuesView(draft) : nothing}
      <dt>Choice</dt>
      <dd><b class="verdict ${choice}">${VERDICTS[choice]}</b> ${draft ? reasonOf(draft) : nothing}</dd>
    </dl>
  `;
}

/** The text, with the words that a call must account for marked. */
function marked(text: string, mentions: Explanation["mentions"]) {
  const pieces: unknown[] = [];
  let end = 0;
  for (const mention of mentions) {
    const start = text.indexOf(mention.text, end);
    if (start < 0) continue;
    pieces.push(text.slice(end, start), html`<mark title=${mention.kind}>${mention.text}</mark>`);
    end = start + mention.text.length;
  }
  return [...pieces, text.slice(end)];
}

function valuesView({ args, origins, unused }: ExplainedDraft) {
  const valuesOf = (name: string) => [...new Set(args.map((call) => JSON.stringify(call[name])))].join(", ");
  const rows = [
    ...Object.entries(origins).map(
      ([name, origin]) =>
        html`<li><code>${name}: ${valuesOf(name)}</code> <span class="muted">${ORIGINS[origin]}</span></li>`,
    ),
    ...unused.map((words) => html`<li><q>${words}</q> <span class="muted">not used</span></li>`),
  ];
  return rows.length > 0 ? html`<dt>Values</dt><dd><ul>${rows}</ul></dd>` : nothing;
}

function reasonOf({ doubt, parameter = "", confidence, bar }: ExplainedDraft): string {
  if (doubt) return DOUBTS[doubt].replace("#", `“${parameter}”`);
  return confidence === undefined ? "" : `${percent(confidence)} sure, and this tool needs ${percent(bar)}.`;
}
