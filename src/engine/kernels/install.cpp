#include "engine/kernels/install.h"

#include <algorithm>

#include "engine/kernels/kernel.h"
#include "ggml-cpu.h"
#include "traits.h"

namespace pipit::kernels {
namespace {

const Kernel* kernel_for(const ggml_tensor& op) {
  const auto accepted = [&](const Kernel& kernel) { return kernel.accepts(op) ? &kernel : nullptr; };
  switch (op.op) {
    case GGML_OP_MUL_MAT:
      if (kThinProduct.accepts(op)) return &kThinProduct;
      return byte_product() && byte_product()->accepts(op) ? byte_product() : accepted(kProduct);
    case GGML_OP_FLASH_ATTN_EXT: return accepted(kAttention);
    case GGML_OP_UNARY: return accepted(kGelu);
    case GGML_OP_GLU: return accepted(kGate);
    case GGML_OP_NORM: return accepted(kLayerNorm);
    case GGML_OP_PAD: return accepted(kPad);
    case GGML_OP_CPY: return accepted(kCast);
    case GGML_OP_SET_ROWS: return accepted(kSetRows);
    default: return nullptr;
  }
}

/// ggml offers every operation to each extra buffer type before it runs its own code. This one takes operations but
/// no tensors, so weights stay in ordinary memory as the file has them.
class Hook final : public ggml::cpu::extra_buffer_type, public ggml::cpu::tensor_traits {
 public:
  bool supports_op(ggml_backend_dev_t /*device*/, const ggml_tensor* /*op*/) override { return false; }

  tensor_traits* get_tensor_traits(const ggml_tensor* /*op*/) override { return this; }

  bool work_size(int threads, const ggml_tensor* op, size_t& size) override {
    const Kernel* kernel = kernel_for(*op);
    if (kernel) size = kernel->scratch_bytes(*op, threads);
    return kernel != nullptr;
  }

  bool compute_forward(ggml_compute_params* thread, ggml_tensor* op) override {
    const Kernel* kernel = kernel_for(*op);
    if (kernel) kernel->run(*thread, *op);
    return kernel != nullptr;
  }
};

}  // namespace

[[gnu::weak]] const Kernel* byte_product() { return nullptr; }

float pass_cost(size_t tokens) {
  const auto count = static_cast<float>(tokens);
  // One line is for multiplying weights as they are read, and the other for laying them out first.
  return byte_product() ? std::clamp(0.3F + (0.5F * count), 1.0F, 2.1F + (0.35F * count))
                        : std::min(0.25F + (0.75F * count), 2.1F + (0.48F * count));
}

void install() {
  static Hook hook;
  static ggml_backend_buffer_type type{ggml_backend_cpu_buffer_type()->iface,
                                       ggml_backend_reg_dev_get(ggml_backend_cpu_reg(), 0),
                                       static_cast<ggml::cpu::extra_buffer_type*>(&hook)};
  // Last, so that a type that has repacked its weights keeps the operations on them.
  auto& types = ggml_backend_cpu_get_extra_buffer_types();
  if (!std::ranges::contains(types, &type)) types.push_back(&type);
}

}  // namespace pipit::kernels
