export function printable(playlist) {
  const lines = playlist.titles().map((title, index) => `${index + 1}. ${title}`);
  return [playlist.name, ...lines].join("\n");
}
