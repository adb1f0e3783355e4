export const stores = {
  uk: { currency: "£", taxRate: 0.2, deliveryCents: 300 },
  de: { currency: "€", taxRate: 0.19, deliveryCents: 450 },
};
