import { html } from "lit";
import { until } from "lit/directives/until.js";

let renderer: typeof import("./markdown.js") | undefined;

export const plainView = (text: string) => html`<p class="plain">${text}</p>`;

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
