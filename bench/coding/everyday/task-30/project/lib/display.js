function formatTime(seconds) {
  return `${Math.floor(seconds / 60)}:${seconds % 60}`;
}

function nowPlaying(playlist) {
  const track = playlist.current();
  return track ? `${track.title} (${formatTime(track.seconds)})` : 'Nothing playing';
}

module.exports = { formatTime, nowPlaying };
