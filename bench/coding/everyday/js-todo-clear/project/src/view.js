export function render(list) {
  return list.items.map((item) => `[${item.done ? "x" : " "}] ${item.title}`).join("\n");
}
