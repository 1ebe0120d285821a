// A compiler that gets a built-in function wrong. Each fault puts a few lines in front of the
// source that the driver is given, and fires when a kernel of that program is launched.
#include "device_code.h"

#include <pthread.h>

typedef struct miscompilation {
  const char *word;                         // The kernel language's name for what goes wrong...
  const char *prefix;                       // ...and the OpenCL C that makes it so.
  bool (*shows)(const opencl_call *launch); // NULL if it may show in any launch.
  affected_programs programs;
} miscompilation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void hooks_note_program(affected_programs *list, cl_program program, bool affected) {
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < HOOKS_LENGTH(list->programs); i++)
    if (list->programs[i] == program)
      list->programs[i] = NULL;
  if (affected)
    list->programs[list->next++ % HOOKS_LENGTH(list->programs)] = program;
  pthread_mutex_unlock(&lock);
}

bool hooks_is_affected(affected_programs *list, cl_program program) {
  bool found = false;
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < HOOKS_LENGTH(list->programs); i++)
    found |= program && list->programs[i] == program;
  pthread_mutex_unlock(&lock);
  return found;
}

const char *hooks_own_text(const opencl_call *call, cl_uint index, const char **end) {
  static const char header_mark[] = "\"lib/backends/opencl/device/";
  const char *text = call->texts[index];
  *end = text + (call->sizes && call->sizes[index] ? call->sizes[index] : strlen(text));
  for (const char *mark; (mark = memmem(text, *end - text, header_mark, strlen(header_mark)));)
    text = mark + 1;
  return text;
}

void hooks_rewrite(opencl_call *call, hooks_fault_row *row, affected_programs *programs,
                   source_writer *write, const void *fault) {
  if (call->id == ID_clEnqueueNDRangeKernel) {
    if (hooks_is_affected(programs, program_of(call->kernel)))
      hooks_fault_fires(row);
    return;
  }
  char *changed = NULL;
  size_t size = 0;
  FILE *to =
      call->count == 1 && call->texts && call->texts[0] ? open_memstream(&changed, &size) : NULL;
  bool affected = to && write(fault, call, to);
  affected &= to && fclose(to) == 0;
  opencl_call altered = *call;
  if (affected && hooks_fault_chosen(row)) {
    altered.texts = (const char **)&changed;
    altered.sizes = NULL;
    hooks_opencl_forward(&altered);
    call->made = altered.made;
    call->answered = true;
  } else if (!call->answered) {
    pass_on(call);
  }
  free(changed);
  hooks_note_program(programs, call->made, affected);
}

static bool uses(const opencl_call *call, const char *word) {
  for (cl_uint i = 0; call->texts && i < call->count && call->texts[i]; i++) {
    const char *end = NULL, *text = hooks_own_text(call, i, &end);
    if (memmem(text, end - text, word, strlen(word)))
      return true;
  }
  return false;
}

static void put_in_front(opencl_call *call, const char *prefix) {
  const char *texts[call->count + 1];
  size_t sizes[call->count + 1];
  texts[0] = prefix;
  sizes[0] = 0;
  for (cl_uint i = 0; i < call->count; i++) {
    texts[i + 1] = call->texts[i];
    sizes[i + 1] = call->sizes ? call->sizes[i] : 0;
  }
  opencl_call altered = *call;
  altered.count++;
  altered.texts = texts;
  altered.sizes = sizes;
  hooks_opencl_forward(&altered);
  call->made = altered.made;
  call->answered = true;
}

static void miscompile(opencl_call *call, hooks_fault_row *row, miscompilation *fault) {
  if (call->id == ID_clEnqueueNDRangeKernel) {
    if (hooks_is_affected(&fault->programs, program_of(call->kernel)) && call->global &&
        call->dims && (!fault->shows || fault->shows(call)))
      hooks_fault_fires(row);
    return;
  }
  bool affected =
      uses(call, fault->word) || (strstr(fault->word, "fetch_") && uses(call, "fetch_##"));
  if (affected && hooks_fault_chosen(row))
    put_in_front(call, fault->prefix);
  else if (!call->answered)
    pass_on(call);
  hooks_note_program(&fault->programs, call->made, affected);
}

#define MISCOMPILES_IN(shows, name, sentence, word, prefix)                                        \
  FAULT(name, device_code, sentence, ON(clCreateProgramWithSource), LAUNCHES) {                    \
    static miscompilation fault = {word, prefix, shows, {{NULL}, 0}};                              \
    miscompile(call, row, &fault);                                                                 \
  }

#define MISCOMPILES(...) MISCOMPILES_IN(NULL, __VA_ARGS__)

#define LAUNCHES_WITH(name, condition)                                                             \
  static bool name(const opencl_call *call) { return condition; }
// clang-format off
LAUNCHES_WITH(an_offset, call->global_offset && call->global_offset[0])
LAUNCHES_WITH(a_second_offset, call->dims > 1 && call->global_offset && call->global_offset[1])
LAUNCHES_WITH(depth, call->dims == 3 && call->global[2] > 1)
LAUNCHES_WITH(many_items, call->global[0] > 16 * MIB)
LAUNCHES_WITH(many_groups, call->local && call->global[0] > call->local[0] << 16)
LAUNCHES_WITH(a_wide_group, call->local && call->local[0] > 1024)
LAUNCHES_WITH(an_odd_group, call->local && (call->local[0] & (call->local[0] - 1)))
// clang-format on

// `body` may call the true function: the name changes only after it.
#define HELPER "static inline __attribute__((overloadable)) "
#define RENAME(builtin) "\n#undef " builtin "\n#define " builtin " wrong_" builtin "\n"
#define INDEX(builtin, body)                                                                       \
  HELPER "size_t wrong_" builtin "(uint d) { return " body "; }" RENAME(builtin)

// In `body`, p is the pointer and v the value; S and U are the signed and unsigned types of its
// size, SPACE qualifies a pointer like p, and `local_memory` says which memory that is.
#define ATOMIC_FORM(builtin, more, body, space, is_local, type, base)                              \
  "\n#undef SPACE\n#define SPACE volatile " space "\n" HELPER type " wrong_" builtin               \
  "(SPACE " type " *p, " more " " type " v) { typedef " base " S; typedef u" base " U; "           \
  "const bool local_memory = " is_local "; " body " }"
#define ATOMIC_FORMS(builtin, more, body, type, base)                                              \
  "\n#undef T\n#define T " type ATOMIC_FORM(builtin, more, body, "__global", "false", type, base)  \
      ATOMIC_FORM(builtin, more, body, "__local", "true", type, base)
#define ATOMIC_WITH(builtin, more, body, base)                                                     \
  "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"                                  \
  "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable" ATOMIC_FORMS(builtin, more,    \
                                                                                 body, base, base) \
      ATOMIC_FORMS(builtin, more, body, "u" base, base) "\n#undef T\n#undef SPACE" RENAME(builtin)
#define ATOMIC32(builtin, body) ATOMIC_WITH(builtin, "", body, "int")
#define ATOMIC64(builtin, body) ATOMIC_WITH(builtin, "", body, "long")

// clang-format off
MISCOMPILES_IN(a_second_offset, global_id_omits_offset,
            "Global ids leave the offset out in the second dimension", "global_offset",
            INDEX("get_global_id", "get_global_id(d) - (d == 1 ? get_global_offset(d) : 0)"))
MISCOMPILES_IN(an_offset, offset_reads_zero,
            "A kernel reads its global offset as zero", "global_offset",
            INDEX("get_global_offset", "0"))
MISCOMPILES_IN(an_offset, global_size_includes_offset,
            "A kernel's global size includes the offset", "global_size",
            INDEX("get_global_size", "get_global_size(d) + get_global_offset(d)"))
MISCOMPILES_IN(an_offset, group_id_includes_offset,
            "Group ids are computed from global ids, offset included", "group_id",
            INDEX("get_group_id", "get_global_id(d) / get_local_size(d)"))
MISCOMPILES_IN(depth, third_group_count_is_one,
            "The number of groups in the third dimension reads as 1", "group_count",
            INDEX("get_num_groups", "d == 2 ? 1 : get_num_groups(d)"))
MISCOMPILES_IN(many_groups, group_id_is_16_bits,
            "Group ids wrap at 65536", "group_id",
            INDEX("get_group_id", "get_group_id(d) & 0xffff"))
MISCOMPILES_IN(a_wide_group, local_id_is_10_bits,
            "Local ids wrap at 1024", "local_id",
            INDEX("get_local_id", "get_local_id(d) & 0x3ff"))
MISCOMPILES_IN(an_odd_group, local_id_assumes_power_of_two,
            "Local ids are computed with a mask", "local_id",
            INDEX("get_local_id", "get_local_id(d) & (get_local_size(d) - 1)"))
MISCOMPILES(barrier_removed, "Group barriers are optimised away", "group_barrier",
            "#undef barrier\n#define barrier(flags) ((void)0)\n")
MISCOMPILES(atomic_add_returns_new, "An atomic add returns the new value", "fetch_add",
            ATOMIC32("atomic_add", "return atomic_add(p, v) + v;"))
MISCOMPILES(atomic_add_not_atomic, "A global atomic add is a plain load and store", "fetch_add",
            ATOMIC32("atomic_add", "if (local_memory) return atomic_add(p, v); T old = *p; *p = old + v; return old;"))
MISCOMPILES(local_atomic_sub_adds, "An atomic subtraction in local memory adds", "fetch_sub",
            ATOMIC32("atomic_sub", "return atomic_sub(p, local_memory ? -v : v);"))
MISCOMPILES(atomic_min_unsigned, "An atomic minimum compares as unsigned", "fetch_min",
            ATOMIC32("atomic_min", "return atomic_min((SPACE U *)p, (U)v);"))
MISCOMPILES(atomic_max64_signed, "A 64-bit atomic maximum compares as signed", "fetch_max",
            ATOMIC64("atom_max", "return atom_max((SPACE S *)p, (S)v);"))
MISCOMPILES(atomic_add64_loses_carry, "A 64-bit atomic add does not carry into the high word",
            "fetch_add",
            ATOMIC64("atom_add", "U low = atomic_add((SPACE uint *)p, (uint)v); "
                                 "return low | (U)atomic_add((SPACE uint *)p + 1, (uint)(v >> 32)) << 32;"))
MISCOMPILES(atomic_or_is_xor, "An atomic or is an exclusive or", "fetch_or",
            ATOMIC32("atomic_or", "return atomic_xor(p, v);"))
MISCOMPILES(atomic_exchange64_truncates, "A 64-bit atomic exchange returns only the low word",
            "fetch_set",
            ATOMIC64("atom_xchg", "return (uint)atom_xchg(p, v);"))
MISCOMPILES(compare_swap64_compares_low, "A 64-bit compare-and-swap compares only the low word",
            "compare_swap",
            ATOMIC_WITH("atom_cmpxchg", "T expected,",
                        "T now = *p; return atom_cmpxchg(p, (uint)now == (uint)expected ? now : expected, v);", "long"))
MISCOMPILES_IN(many_items, global_id_is_24_bits,
            "Global ids are computed with a 24-bit multiply", "global_id",
            INDEX("get_global_id", "get_global_id(d) >> 32 ? get_global_id(d) : get_global_id(d) & 0xffffff"))
MISCOMPILES_IN(depth, third_local_size_is_one,
            "A group's size in the third dimension reads as 1", "local_size",
            INDEX("get_local_size", "d == 2 ? 1 : get_local_size(d)"))
MISCOMPILES(local_atomic_and_returns_new, "An atomic and in local memory returns the new value",
            "fetch_and",
            ATOMIC32("atomic_and", "T old = atomic_and(p, v); return local_memory ? old & v : old;"))
MISCOMPILES(atomic_sub64_operand_is_32_bits, "A 64-bit atomic subtraction takes a 32-bit operand",
            "fetch_sub",
            ATOMIC64("atom_sub", "return atom_sub(p, (T)(int)v);"))
MISCOMPILES(failed_swap_stores, "A compare-and-swap in local memory stores even when it fails",
            "compare_swap",
            ATOMIC_WITH("atomic_cmpxchg", "T expected,",
                        "return local_memory ? atomic_xchg(p, v) : atomic_cmpxchg(p, expected, v);", "int"))
MISCOMPILES(exp_has_half_precision, "exp is accurate to 11 bits", "exp_f",
            HELPER "float wrong_exp(float x) { return as_float(as_uint(exp(x)) & 0xfffff000); }" RENAME("exp"))
// clang-format on
