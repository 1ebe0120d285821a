// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Vector loads and stores: each moves its own elements and no others.
#include "opencl_operations.h"

#include <sys/mman.h>
#include <unistd.h>

enum { ELEMENTS = 64, SKEW = 1, STEP = 2 };
static const char *const spaces[] = {"global", "local", "private", "constant"};

typedef struct move {
  number_type type;
  int width, space;
  const char *kind; // Such as "" or "a_half".
} move;

// Stages both arrays in the address space. There it moves vector STEP, from a pointer that is
// aligned only as it must be, to vector 1.
static void append_move(source *to, move one) {
  const char *type = types[one.type == HALF && *one.kind ? USHORT : one.type].name,
             *space = spaces[one.space];
  const char *target = one.space == 3 ? "global" : space, *as = types[one.type].name;
  int lanes = one.width > 1 ? one.width : 0, skew = one.kind[0] == 'a' ? 0 : SKEW;
  append(to, "%s %s *a = (%s %s *)%s_from; %s %s *b = (%s %s *)%s_to;\n", space, type, space, type,
         space, target, type, target, type, target);
  append(to, "vstore%s%.0d(vload%s%.0d(step, (%s %s *)a + %d), step - 1, (%s %s *)b + %d);",
         one.kind, lanes, one.kind, lanes, space, as, skew, target, as, skew);
}

// The staged copies are made by bytes, which may alias anything.
static cl_kernel moving_kernel(const move *moves, size_t count, const char *language) {
  source text = new_source();
  append(
      &text,
      "#define EACH for (int i = 0; i < size; ++i)\n"
      "kernel void move(global char *global_from, global char *global_to, constant char *constant_from, int which, int space, int size, uint step) {\n"
      "local long16 shared[8]; long16 own[8];\n"
      "local char *local_from = (local char *)shared, *local_to = local_from + 512;\n"
      "private char *private_from = (private char *)own, *private_to = private_from + 512;\n"
      "EACH local_from[i] = private_from[i] = global_from[i], local_to[i] = private_to[i] = global_to[i];\n"
      "switch (which) {\n");
  for (size_t i = 0; i < count; ++i) {
    append(&text, "case %zu: { ", i);
    append_move(&text, moves[i]);
    append(&text, " break; }\n");
  }
  append(
      &text,
      "}\nif (space == 1 || space == 2) EACH global_to[i] = space == 1 ? local_to[i] : private_to[i]; }\n");
  return kernel_of(program_of(text.text, language), "move");
}

static void check_moves(const char *language) {
  move moves[(TYPE_COUNT + 2) * 6 * 4];
  size_t count = 0;
  for (int form = 0; form < TYPE_COUNT + 2; ++form)
    FOR_EACH_WIDTH (width, form == TYPE_COUNT ? SCALAR | VECTORS : VECTORS)
      for (int space = 0; space < 4; ++space)
        if ((form >= TYPE_COUNT || has_type(form)) &&
            (t_thorough() || space == (form + (int)(width + width / 8)) % 4))
          moves[count++] = (move){form < TYPE_COUNT ? form : HALF, width, space,
                                  form < TYPE_COUNT    ? ""
                                  : form == TYPE_COUNT ? "_half"
                                                       : "a_half"};
  cl_kernel kernel = moving_kernel(moves, count, language);
  cl_command_queue queue = in_order_queue();
  t_mem from = t_array(T_BUFFER, long, ELEMENTS), to = t_array(T_BUFFER, long, ELEMENTS);
  bind(kernel, 0, from), bind(kernel, 1, to), bind(kernel, 2, from);
  SET(kernel, 5, cl_int, ELEMENTS * 8);
  SET(kernel, 6, cl_uint, STEP);
  for (size_t i = 0; i < count; ++i) {
    move one = moves[i];
    ROW("vload%s and vstore%s of %s in %s memory", one.kind, one.kind,
        vector_name(one.type, one.width), spaces[one.space]);
    long given[ELEMENTS] = {0}, expected[ELEMENTS];
    for (int k = 0; k < ELEMENTS; ++k)
      store(one.type, given, k, k + 1);
    t_write(from, given);
    t_write(to, memset(expected, 0x3c, sizeof expected));
    bool is_aligned = one.kind[0] == 'a';
    int stride = one.width + (is_aligned && one.width == 3), skew = is_aligned ? 0 : SKEW;
    for (int lane = 0; lane < one.width; ++lane)
      store(one.type, expected, skew + stride + lane, skew + STEP * stride + lane + 1);
    SET(kernel, 3, cl_int, i);
    SET(kernel, 4, cl_int, one.space);
    launch(queue, kernel, 1, NULL, &(size_t){1}, &(size_t){1});
    // An aligned half3 has the room of four halves, and all of it may be written.
    if (stride > one.width)
      store(HALF, expected, 2 * stride - 1, load(HALF, t_download(to), 2 * stride - 1));
    EXPECT_ARRAY(to, long, expected);
  }
}

CASE(named_spaces, RULE(opencl_vector_data),
     "A vector is loaded and stored at any element of any address space") {
  check_moves("");
}

CASE(generic_space, RULE(opencl_vector_data),
     "A vector is loaded and stored through a generic pointer to any address space") {
  if (!claims_feature("__opencl_c_generic_address_space"))
    t_skip("needs __opencl_c_generic_address_space");
  check_moves(newest_language());
}

static size_t page_size(void) { return sysconf(_SC_PAGESIZE); }
static void unmap_pages(void *pages) { munmap(pages, 2 * page_size()); }

// A driver that uses the host's memory in place crashes if it reads a fourth element.
CASE(last_three, RULE(opencl_vector_data), "vload3 reads nothing past the end of a buffer") {
  static const number_type tried[] = {CHAR, SHORT, INT, LONG};
  char *pages =
      mmap(NULL, 2 * page_size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + page_size(), page_size(), PROT_NONE))
    t_skip("the host gives no guarded page");
  t_defer(unmap_pages, pages);
  t_pattern(pages, page_size(), 1, 0);
  source text = new_source();
  append(&text, "kernel void last(global char *from, global char *to, int end, int which) {\n");
  for (size_t i = 0; i < T_COUNT(tried); ++i) {
    const char *type = types[tried[i]].name;
    append(&text,
           "if (which == %zu) *(global %s3 *)to = vload3(0, (global %s *)(from + end) - 3);\n", i,
           type, type);
  }
  append(&text, "}\n");
  cl_kernel kernel = kernel_of(program_of(text.text, ""), "last");
  t_mem to = t_array(T_BUFFER, long, 4);
  SET(kernel, 0, cl_mem,
      own_buffer(MAKE(clCreateBuffer, the_context(), CL_MEM_USE_HOST_PTR, page_size(), pages)));
  bind(kernel, 1, to);
  SET(kernel, 2, cl_int, page_size());
  for (size_t i = 0; i < T_COUNT(tried); ++i) {
    size_t bytes = 3 * (size_t)types[tried[i]].size;
    ROW("%s", types[tried[i]].name);
    SET(kernel, 3, cl_int, i);
    launch(in_order_queue(), kernel, 1, NULL, &(size_t){1}, &(size_t){1});
    EXPECT_PATTERN(t_slice(to, 0, bytes), 1, page_size() - bytes);
  }
}
