export interface OrderLine {
  sku: string;
  qty: number;
  unitCents: number;
}
