import { shippingCost } from './shipping.js';

// Returns always travel by standard post, insured.
export function refundAfterPostage(paidCents, weightKg) {
  return Math.max(0, paidCents - shippingCost(weightKg, false, true));
}
