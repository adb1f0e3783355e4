import { escapeHtml, renderComment } from "./comments.js";

export function renderPage(title, comments) {
  return `<h1>${escapeHtml(title)}</h1><ul>${comments.map(renderComment).join("")}</ul>`;
}
