// Launches, limits and device code.
#include "faults.h"

#include <pthread.h>
#include <stdio.h>

#define LAUNCH IN(cuLaunchKernel)

FAULT(cuda_grid_is_16_bits, scale, "A launch has at most 65535 groups in its first dimension",
      ON(cuLaunchKernel)) {
  WHEN(LAUNCH->grid_x > UINT16_MAX);
  LAUNCH->grid_x = UINT16_MAX;
}

FAULT(cuda_third_grid_ignored, launch, "A launch has one group in its third dimension",
      ON(cuLaunchKernel)) {
  WHEN(LAUNCH->grid_z > 1);
  LAUNCH->grid_z = 1;
}

FAULT(cuda_odd_group_dropped, launch,
      "A launch of an odd number of groups, over 256, loses the last", ON(cuLaunchKernel)) {
  WHEN(LAUNCH->grid_x > 256 && LAUNCH->grid_x % 2);
  LAUNCH->grid_x--;
}

FAULT(cuda_launch_1000_lost, scale, "Every 1000th launch is lost", ON(cuLaunchKernel)) {
  WHEN(EVERY(1000));
  answer(call, CUDA_SUCCESS);
}

AFTER_ERROR(cuda_bad_group_accepted, error,
            "A launch with an invalid size succeeds and does nothing", ON(cuLaunchKernel)) {
  WHEN(call->code == CUDA_ERROR_INVALID_VALUE);
  call->code = CUDA_SUCCESS;
}

#define MISREPORTS(name, sentence, asked, change)                                                  \
  AFTER_SUCCESS(name, query, sentence, ON(cuDeviceGetAttribute)) {                                 \
    bool meant = IN(cuDeviceGetAttribute)->attribute == (asked);                                   \
    row->lasts |= meant;                                                                           \
    WHEN(meant);                                                                                   \
    *IN(cuDeviceGetAttribute)->value change;                                                       \
  }
// clang-format off
MISREPORTS(cuda_third_item_limit_too_high, "The third item size limit is that of the first",
           CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + 2, = 1024)
MISREPORTS(cuda_group_count_limit_too_low, "The second group count limit is half the truth",
           CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + 1, /= 2)
MISREPORTS(cuda_local_memory_too_high, "The size of local memory is twice the truth",
           CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, *= 2)
// clang-format on

// One instruction of the PTX in place of another of the same length.
typedef struct miscompilation {
  const char *right, *wrong;
  char kernels[4 * KIB]; // Those that hold the instruction, each name followed by "(".
} miscompilation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void note_kernels(miscompilation *fault, const char *ptx) {
  for (const char *entry = ptx; (entry = strstr(entry, ".entry "));) {
    entry += strlen(".entry");
    const char *end = strstr(entry, "\n}");
    size_t length = strcspn(entry, "(") + 1;
    size_t used = strlen(fault->kernels);
    if (end && memmem(entry, end - entry, fault->right, strlen(fault->right)) &&
        !memmem(fault->kernels, used, entry, length))
      snprintf(fault->kernels + used, sizeof fault->kernels - used, "%.*s", (int)length, entry);
  }
}

static void miscompile(faulty_call *call, hooks_fault_row *row, miscompilation *fault) {
  if (call->call.id == ID_cuLaunchKernel) {
    const char *name = hooks_cuda_kernel_name(LAUNCH->function);
    char listed[256];
    snprintf(listed, sizeof listed, " %s(", name ? name : "");
    pthread_mutex_lock(&lock);
    if (strstr(fault->kernels, listed))
      hooks_fault_fires(row);
    pthread_mutex_unlock(&lock);
    return;
  }

  // PTX from clang starts with a comment. Anything else may be a binary.
  const char *ptx = IN(cuModuleLoadDataEx)->image;
  if (!ptx || strncmp(ptx, "//", 2) != 0)
    return;
  pthread_mutex_lock(&lock);
  note_kernels(fault, ptx);
  pthread_mutex_unlock(&lock);
  char *altered = hooks_fault_chosen(row) ? strdup(ptx) : NULL;
  if (!altered)
    return;
  for (char *at = altered; (at = strstr(at, fault->right));)
    at = mempcpy(at, fault->wrong, strlen(fault->wrong));
  IN(cuModuleLoadDataEx)->image = altered;
  pass_on(call);
  IN(cuModuleLoadDataEx)->image = ptx;
  free(altered);
}

#define MISCOMPILES(name, sentence, right, wrong)                                                  \
  _Static_assert(sizeof(right) == sizeof(wrong), #name);                                           \
  FAULT(name, device_code, sentence, ON(cuModuleLoadDataEx, cuLaunchKernel)) {                     \
    static miscompilation fault = {right, wrong, ""};                                              \
    miscompile(call, row, &fault);                                                                 \
  }
// clang-format off
MISCOMPILES(cuda_atomic_min_unsigned, "An atomic minimum compares as unsigned",
            "atom.global.min.s32", "atom.global.min.u32")
MISCOMPILES(cuda_atomic_max64_signed, "A 64-bit atomic maximum compares as signed",
            "atom.global.max.u64", "atom.global.max.s64")
MISCOMPILES(cuda_local_atomic_min64_is_max, "A 64-bit atomic minimum in local memory takes the maximum",
            "atom.shared.min.s64", "atom.shared.max.s64")
MISCOMPILES(cuda_atomic_xor_is_or, "An atomic exclusive or is an or",
            "atom.global.xor.b32", "atom.global.or.b32 ")
MISCOMPILES(cuda_third_group_count_is_one, "The number of groups in the third dimension reads as 1",
            "%nctaid.z;", "1        ;")
// clang-format on
