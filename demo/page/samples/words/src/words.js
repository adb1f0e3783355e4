export function words(text) {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function readingMinutes(text, wordsPerMinute = 200) {
  return Math.ceil(words(text).length / wordsPerMinute);
}
