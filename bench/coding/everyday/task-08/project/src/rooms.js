const ROOMS = [
  { id: 'attic', capacity: 4 },
  { id: 'garden', capacity: 10 },
  { id: 'hall', capacity: 40 },
];

export function findRoom(id) {
  return ROOMS.find((room) => room.id === id);
}
