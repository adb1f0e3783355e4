#pragma once

// cmake/engine.cmake puts this in front of ggml-cpu.c, so that barrier.cpp can replace the definition there.
struct ggml_threadpool;
__attribute__((weak)) void ggml_barrier(struct ggml_threadpool* pool);
