import { shippingCost } from './shipping.js';

export function quote(parcel) {
  return {
    standard: shippingCost(parcel.weightKg, false, parcel.fragile),
    express: shippingCost(parcel.weightKg, true, parcel.fragile),
  };
}
