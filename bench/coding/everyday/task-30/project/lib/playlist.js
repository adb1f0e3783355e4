class Playlist {
  constructor(tracks) {
    this.tracks = tracks;
    this.position = 0;
  }

  current() {
    return this.tracks[this.position];
  }

  next() {
    if (this.position < this.tracks.length - 1) this.position += 1;
    return this.current();
  }

  previous() {
    if (this.position > 0) this.position -= 1;
    return this.current();
  }
}

module.exports = Playlist;
