import { findRoom } from './rooms.js';

// Returns a list of { field, message }; an empty list means the booking is fine.
export function validateBooking(booking) {
  const errors = [];
  const room = findRoom(booking.roomId);
  if (!room) {
    errors.push({ field: 'roomId', message: 'unknown room' });
  }
  if (booking.endHour <= booking.startHour) {
    errors.push({ field: 'endHour', message: 'must be after the start' });
  }
  if (!Number.isInteger(booking.attendees) || booking.attendees < 1) {
    errors.push({ field: 'attendees', message: 'must be at least 1' });
  }
  return errors;
}
