#include "engine/kernels/install.h"

namespace pipit::kernels {

void install() {}

}  // namespace pipit::kernels
