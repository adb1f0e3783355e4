import DOMPurify from "dompurify";
import { Marked } from "marked";

/** Longer text is shown as it is: parsing can take quadratic time, and it is done again for each streamed word. */
const MAX_MARKDOWN_LENGTH = 20_000;

const SAFE = {
  ALLOWED_TAGS: "a blockquote br code del em hr li ol p pre strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "start"],
  ALLOWED_URI_REGEXP: /^(?:https?:|mailto:)/i,
  ADD_URI_SAFE_ATTR: ["start"],
  RETURN_DOM_FRAGMENT: true as const,
};

const marked = new Marked({
  breaks: true,
  // With no rule for markup, it is read as text and escaped.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    // Loading an image would tell its server whatever a model put in the address.
    image(image) {
      const text = image.text || image.href;
      return this.link({ ...image, type: "link", tokens: [{ type: "text", raw: text, text }] });
    },
    // A reply's headings are no part of the page's outline.
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
  },
});

/** A reply as nodes that can run no script and load nothing. */
export function markdown(text: string): Node {
  const markup = toMarkup(text);
  if (markup === undefined) {
    return Object.assign(document.createElement("p"), { className: "plain", textContent: text });
  }
  const fragment = DOMPurify.sanitize(markup, SAFE) ?? new DocumentFragment();
  for (const link of fragment.querySelectorAll("a")) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer", title: link.href });
  }
  // These scroll sideways, which needs focus for those without a pointer.
  for (const block of fragment.querySelectorAll<HTMLElement>("pre, table")) block.tabIndex = 0;
  return fragment;
}

function toMarkup(text: string): string | undefined {
  try {
    return text.length > MAX_MARKDOWN_LENGTH ? undefined : marked.parse(text, { async: false });
  } catch {
    // Quotes or lists nested thousands deep overflow the stack.
    return undefined;
  }
}
