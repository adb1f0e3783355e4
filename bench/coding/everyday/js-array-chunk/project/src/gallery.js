import { groupBy, unique } from "./arrays.js";

export function albums(photos) {
  return groupBy(photos, (photo) => photo.album);
}

export function allTags(photos) {
  return unique(photos.flatMap((photo) => photo.tags)).sort();
}
