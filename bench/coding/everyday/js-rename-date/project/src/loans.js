import { addDays, fmt } from "./dates.js";

const LOAN_DAYS = 21;

export function loanSlip(title, borrowedAt) {
  return `${title}: borrowed ${fmt(borrowedAt)}, due ${fmt(addDays(borrowedAt, LOAN_DAYS))}`;
}
