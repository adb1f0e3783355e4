export function escapeHtml(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function renderComment(comment) {
  return `<li>${escapeHtml(comment.text)}</li>`;
}
