// The statements that outlines are made of. Each changes `v`, an item's own running value, and
// `work` stores it. `id` is the item's place in its group of `size`, and `at` that in the launch.
//
//   out     0: each item's result   256: two sides for exchanges   768: totals   800: stored
//   shared  0: two sides for exchanges   128: overwritten   192: each item's own   256: automatic
//           384: stored
//
// Exchanges take turns with the two sides, so one barrier is enough for each: no item writes to a
// side again before the group has passed a further barrier.
#include "outline.h"

#define NEXT "(id + @) % size"
#define EXCHANGE(side)                                                                             \
  side " + id] = v;\ngroup_barrier();\nv = v * 3 + " side " + " NEXT "];\n*turn ^= 1;"
#define ONE_CELL(between)                                                                          \
  "if (id == @ % size)\n  shared[*turn * 64] = v;\ngroup_barrier();\n" between                     \
  "v += shared[*turn * 64];\n*turn ^= 1;"
// The address goes through a volatile, or the compiler would take the alignment for granted.
#define ADDRESS(name, bytes)                                                                       \
  "uint32_t " name "[9] __attribute__((aligned(" bytes "))) = {0};",                               \
      .text = "{\n  volatile uintptr_t address = (uintptr_t)" name ";\n"                           \
              "  v += " name "[v % 9]++ + (uint32_t)(address % " bytes ");\n}",                    \
      .is_quality = true

// clang-format off
const statement statements[] = {
    {"work", .text = "out[at] += v = v * 3 + @;"},
    {"store", .text = "out[800 + at] = v + @;"},
    {"store_local", .text = "shared[384 + id] = @;"},
    {"add", .text = "v += @;"},

    {"return", .text = "return;", .flow = RETURNS},
    {"break", .text = "break;", .flow = BREAKS},
    {"continue", .text = "continue;", .flow = CONTINUES},
    {"goto", .text = "goto", .flow = LEAVES_BLOCK},
    // As after a failed assertion. The atomic keeps the block from being folded away.
    {"unreachable", .text = "fetch_add(&out[768], 1U);\nUNREACHABLE();", .flow = IS_NEVER_REACHED},

    {"barrier", .text = "group_barrier();", .company = MEETS},
    {"exchange", .text = EXCHANGE("shared[*turn * 64"), .company = MEETS},
    {"global_exchange", .text = EXCHANGE("out[256 + *turn * 256 + at - id"), .company = MEETS},
    {"automatic", "AUTOMATIC_LOCAL(automatic);", .text = EXCHANGE("automatic[*turn * 64"),
     .company = MEETS, .only_in_kernel = true},
    // What was read must not be read again after the second barrier.
    {"overwrite", .text = "shared[128 + id] = v;\ngroup_barrier();\n{\n"
                          "  uint32_t seen = shared[128 + " NEXT "];\n  group_barrier();\n"
                          "  shared[128 + id] = seen + 1;\n  v = v * 3 + seen;\n}", .company = MEETS},
    {"elect", .text = ONE_CELL(""), .company = MEETS},
    {"local_atomic", .text = ONE_CELL("fetch_add(&shared[*turn * 64], v);\ngroup_barrier();\n"),
     .company = MEETS},
    // An array whose life begins and ends around a barrier.
    {"scoped", .text = "{\n  uint32_t brief[3] = {v, id, @};\n  brief[v % 3] += at;\n"
                       "  group_barrier();\n  v += brief[id % 3];\n}", .company = MEETS},

    {"reduce", .text = "v += group_reduce(plus, v);", .company = IN_GROUP},
    {"maximum", .text = "v += group_reduce(maximum, v);", .company = IN_GROUP},
    {"scan", .text = "v += group_scan_inclusive(plus, v);", .company = IN_GROUP},
    {"exclusive_scan", .text = "v += group_scan_exclusive(minimum, v);", .company = IN_GROUP},
    {"broadcast", .text = "v += group_broadcast(v, @ % size);", .company = IN_GROUP},
    {"vote", .text = "v += group_any(v % 16 == 0) ? 5 : 7;\nv += group_all(v % 16 != 0) ? 1 : 2;",
     .company = IN_GROUP},
    // These add the same for sub-groups of any size.
    {"sub_group_sync", .text = "sub_group_sync();", .company = IN_SUB_GROUP},
    {"sub_group_reduce", .text = "v += sub_group_reduce(plus, @U) - @ * sub_group_size();",
     .company = IN_SUB_GROUP},
    {"sub_group_scan", .text = "v += sub_group_scan_inclusive(plus, @U) - @ * sub_group_local_id();",
     .company = IN_SUB_GROUP},
    {"sub_group_pick", .text = "v += sub_group_pick(sub_group_local_id() + @, sub_group_size() - 1) - "
                               "sub_group_size();", .company = IN_SUB_GROUP},

    // Private values, which live from one use to the next.
    {"array", "uint32_t array[5] = {1, 2, 3, 4, 5};",
     .text = "array[v % 5] += v;\nv += array[id % 5] + array[0];"},
    {"matrix", "uint32_t matrix[3][3][2] = {{{0}}};",
     .text = "for (int j = 0; j < 18; ++j)\n  v += matrix[j / 6][j / 2 % 3][j % 2] += in[300 + j] + id;\n"
     "matrix[v % 3][id % 3][1] = v;"},
    {"bytes", "uint8_t bytes[7] = {0};",
     .text = "v += bytes[id % 7];\nbytes[v % 7] ^= (uint8_t)v;\nbytes[id % 7] += 3;"},
    {"aligned", "uint32_t aligned[9] __attribute__((aligned(32))) = {0};",
     .text = "for (int j = 0; j < 8; ++j)\n  aligned[j] += in[320 + j] * v;\nv += aligned[id % 9];"},
    {"address32", ADDRESS("by_32", "32")},
    {"address128", ADDRESS("by_128", "128")}, // As OpenCL's widest vectors are aligned.
    {"large", "uint32_t large[300];\nfor (uint32_t j = 0; j < 300; ++j)\n  large[j] = j * at;",
     .text = "v += large[299 - id];\nlarge[299 - id] = v;\nv += large[v % 300];"},
    {"table", "const uint32_t table[6] = {9, 4, 7, 1, 8, 3};", .text = "v += table[v % 6];"},
    {"struct", "struct { uint8_t a; uint64_t b; uint16_t c[3]; } record = {1, 2, {3, 4, 5}};",
     .text = "record.b = record.b * 5 + v;\nrecord.c[v % 3] += ++record.a;\n"
     "v += (uint32_t)(record.b >> 7) + record.c[id % 3];"},
    {"copy", "struct { uint32_t a[4]; uint8_t b; } one = {{1, 2, 3, 4}, 5}, other = one;",
     .text = "v += other.a[id % 4] + other.b;\nother = one;\none.a[v % 4] = v;\none.b = (uint8_t)v;"},
    {"pointer", "uint32_t left = 1, right = 2, *chosen = id & 1 ? &left : &right;",
     .text = "*chosen += v;\nv += left * 3 + right;\nchosen = v & 4 ? &left : &right;"},
    {"cursor", "GLOBAL const uint32_t *cursor = in + 256 + at;",
     .text = "v += *cursor;\ncursor += cursor < in + 900 ? 3 : 0;"},
    {"wide", "uint64_t wide = at;",
     .text = "wide = wide * 0x100000001B3UL + v;\nv += (uint32_t)(wide >> 29);"},
    {"narrow", "int16_t narrow = -7;\nbool odd = id & 1;",
     .text = "v += (uint32_t)(narrow / 3) + odd;\nnarrow = (int16_t)((int)(v % 999) - 500);\nodd = !odd;"},
    {"float", "float real = 0.5f;",
     .text = "v += (uint32_t)(real * 2);\nreal = (float)(v % 1024) + 0.5f;"},
    {"volatile", "volatile uint32_t kept = 1;", .text = "v += kept;\nkept = v;"},
    {"swap", "uint32_t front = id, back = 1;",
     .text = "{\n  uint32_t was = front;\n  front = back;\n  back = was;\n  v = v * 3 + front;\n}"},
    // These look the same for all items, unless only some come here.
    {"count", "uint32_t count = 0;", .text = "v += ++count;"},
    {"last", "uint32_t last = 0;", .text = "v += last;\nlast = @ + n0;"},

    {"ids", .text = "v += (uint32_t)(global_id(0) * 7 + global_id($) * 5 + local_id($) % 3 + "
                    "group_id(0) * local_size($));"},
    {"own_cell", "shared[192 + id] = id;", .text = "v += shared[192 + id];\nshared[192 + id] = v;"},
    {"reload", .text = "{\n  uint32_t before = out[at];\n  out[at] = v;\n  v += before;\n}"},
    {"sum", .text = "for (uint32_t j = 0; j < 9 + n1 % 32; ++j)\n  v += in[256 + at + j] * in[j];"},
    {"search", .text = "for (uint32_t j = 0; j < 20; ++j)\n  if (in[400 + j] % 8 == v % 8) {\n"
                       "    v += j;\n    break;\n  }"},
    {"branch", .text = "if (v & 8)\n  out[at] ^= v;\nelse\n  v += v / (id + 1);"},
    {"atomic", .text = "fetch_add(&out[769], v);\nfetch_max(&out[770], v);"},
    // The address is the same for all items, but the answer is not. Every other one is odd.
    {"ticket", .text = "if (fetch_add(&out[771], 1U) & 1)\n  for (uint32_t j = 0; j <= n0 % 4; ++j)\n"
                       "    fetch_add(&out[772], 3U);"},
};
// clang-format on
const size_t statement_count = COUNT(statements);
