#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

template <int Tokens>
[[gnu::noinline]] void add_panel(const Product& product, const Panel& panel, Stripe stripe, int first_token,
                                 int segment) {
  const Segment* segments = &product.segment_of(first_token, segment);
  const int columns = product.columns_in(segment);
  const auto read = [](const int16_t* place, int token) { return wasm_v128_load(for_token(place, token)); };
  for (int index = 0; index < stripe.tiles; ++index) {
    const Tile& tile = panel.tiles[index];
    const auto sums = multiply_tile<Tokens>(tile.values[0][0], segments->values, columns, 8, read);
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      Floats products = row_sums(sums[token]) * load(tile.scales) * segments[token].scale;
      float* output = product.output_of(first_token + token) + stripe.first + index;
      const int gap = stripe.gap;
      if (segment > 0) products += Floats{output[0], output[gap], output[2 * gap], output[3 * gap]};
      PIPIT_UNROLL
      for (int row = 0; row < kTileRows; ++row) output[row * gap] = products[row];
    }
  }
}

void multiply_stripe(const Product& product, Stripe stripe, Panel& panel) {
  for (int segment = 0; segment < product.segment_count(); ++segment) {
    unpack(product, stripe, segment, panel);
    int token = 0;
    for (; token + 2 <= product.tokens; token += 2) add_panel<2>(product, panel, stripe, token, segment);
    if (token < product.tokens) add_panel<1>(product, panel, stripe, token, segment);
  }
}

}  // namespace

void multiply_by_panel(const Product& product, int first, int last, Panel& panel) {
  const int gap = (last - first) / kTileRows;
  for (int done = 0; done < gap; done += kPanelTiles) {
    multiply_stripe(product, {first + done, std::min(kPanelTiles, gap - done), gap}, panel);
  }
  // A row that is left over fills a tile by itself.
  const int rest = first + kTileRows * gap;
  if (rest < last) multiply_stripe(product, {rest, last - rest, 0}, panel);
}

}  // namespace pipit::kernels
