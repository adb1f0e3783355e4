export class Playlist {
  #tracks = [];

  constructor(name) {
    this.name = name;
  }

  add(title, seconds) {
    this.#tracks.push({ title, seconds });
  }

  remove(title) {
    this.#tracks = this.#tracks.filter((track) => track.title !== title);
  }

  titles() {
    return this.#tracks.map((track) => track.title);
  }
}
