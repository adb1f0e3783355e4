import { html, nothing } from "lit";
import { until } from "lit/directives/until.js";

let renderer: typeof import("./markdown.js") | undefined;

/** The runtime's own replies quote users, records and tools, so their only markup is the "- " that starts an item. */
export function plainView(text: string) {
  // With one group, the odd pieces are the lists.
  return text.split(/((?:^- .*(?:\n {2}- .*)*(?:\n|$))+)/m).map((piece, index) => {
    if (index % 2 === 1) return listView(piece);
    return piece.trim() && html`<p class="plain">${piece.replace(/^\n+/, "").trimEnd()}</p>`;
  });
}

function listView(lines: string) {
  const item = (text: string) => {
    const [head, ...inner] = text.trimEnd().split("\n  - ");
    return html`<li>${head}${inner.length > 0 ? html`<ul>${inner.map((line) => html`<li>${line}</li>`)}</ul>` : nothing}</li>`;
  };
  return html`<ul>${lines.slice("- ".length).split("\n- ").map(item)}</ul>`;
}

/** The parser and the sanitiser are over half of the element's size, so they are fetched for the first such text. */
export function markdownView(text: string) {
  if (renderer) return renderer.markdown(text);
  const rendered = import("./markdown.js").then(
    (loaded) => {
      renderer = loaded;
      return loaded.markdown(text);
    },
    () => plainView(text),
  );
  return until(rendered, plainView(text));
}
