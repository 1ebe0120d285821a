// Kernels whose programs a runtime must build each in its own way, and bundles of them.
#include <syclit/companion.h>
#include <syclit/sycl_types.h>

// Each kernel stores `value + 0.5 + 16 * kind`, computed by its own means.
typedef enum program {
  PLAIN,    // It has an argument that the compiler may remove.
  CONSTANT, // Its value is a specialization constant.
  BFLOAT16, // It and the next two call a device library.
  MATH_LIBRARY,
  ASSERTION,
  DEVICE_GLOBAL,
  INCOMPATIBLE, // It needs the aspect `custom`, and is not counted.
} program;
#define PROGRAM_COUNT INCOMPATIBLE
#define ONLY(program) (1U << (program))

// Devices of the current context are named by letters: "a" is its first and "b" its last. "w" is
// the device under test, which a context of its halves does not hold. Null asks for an overload
// that takes no devices.
typedef const char *devices;

typedef struct bundle_object *bundle;
bundle get_bundle(t_bundle_state state, devices on, unsigned programs);
// By a selector of the images that hold one of the programs.
bundle select_bundle(t_bundle_state state, devices on, unsigned programs);
bool has_bundle(t_bundle_state state, devices on, unsigned programs);
// `second` is for a link, and may be null.
bundle advance_bundle(t_bundle_step step, devices on, bundle first, bundle second);
bundle join_bundles(bundle first, bundle second);
void set_constant(bundle input, int value);

// The sets of programs are from has_kernel, get_kernel_ids and the device images.
typedef struct bundle_facts {
  bool empty, right_context, right_backend;
  char devices[8]; // In alphabetical order.
  unsigned held, held_for_each_device, listed, in_images;
  size_t images;
} bundle_facts;
bundle_facts describe_bundle(bundle any);
// Whether the kernel object of this program names the bundle's context, and a bundle that holds it.
bool kernel_knows_its_bundle(bundle executable, program kind);

// With no bundle, the runtime finds the program, and the handler sets the constant.
t_event run_program(t_queue queue, bundle executable, program kind, int value, float *to);
