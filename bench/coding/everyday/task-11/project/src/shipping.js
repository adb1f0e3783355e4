export function shippingCost(weightKg, express, insured) {
  let cents = 400 + Math.ceil(weightKg) * 120;
  if (express) cents *= 2;
  if (insured) cents += 300;
  return cents;
}
